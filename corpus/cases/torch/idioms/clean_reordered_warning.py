import warnings

import torch

torch._dynamo.config.reorderable_logging_functions.add(warnings.warn)


@torch.compile(backend="eager", fullgraph=True)
def shift(x):
    warnings.warn("slow path")
    return x + 1


shift(torch.ones(2))
