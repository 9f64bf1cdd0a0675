"""A later keyword overrides the `fullgraph=True` of a partial."""
import functools

import torch
from torch._dynamo.utils import counters


def scale(x):
    return x / x.min().item()  # expect: RT308 note


build = functools.partial(torch.compile, backend="eager", fullgraph=True)
build(scale, fullgraph=False)(torch.ones(2))
assert counters["stats"]["unique_graphs"] > 1
