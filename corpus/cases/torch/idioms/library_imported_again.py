import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


import torch

for length in range(2, 12):
    double(torch.ones(length))  # expect: RT102
