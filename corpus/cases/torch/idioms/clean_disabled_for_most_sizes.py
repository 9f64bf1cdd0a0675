import torch


def double(x):
    return x * 2


for length in range(2, 12):
    torch.compile(double, backend="eager", dynamic=False, disable=length > 3)(torch.ones(length))
