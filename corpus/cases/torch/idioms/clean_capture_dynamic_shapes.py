import torch

torch._dynamo.config.capture_dynamic_output_shape_ops = True
@torch.compile(backend="eager", fullgraph=True)
def positive(x):
    return x[x > 0].sum()
positive(torch.ones(3))
