"""A body that only reads a size makes no graph."""
import math

import torch


@torch.compile(backend="eager", dynamic=False)
def attention_scale(query):
    return 1 / math.sqrt(query.size(-1))


for width in range(8, 20):
    attention_scale(torch.ones(2, width))
