import json

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


total, margin, width = json.loads("[90, 80, 8]")
tokens = torch.ones(1, total)
start = total - margin
for block in range(10):
    double(tokens[:, start + block * width : min(start + (block + 1) * width, total)])
