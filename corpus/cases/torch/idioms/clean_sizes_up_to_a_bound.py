import torch


def double(x):
    return x * 2


static = torch.compile(double, backend="eager", dynamic=False)
for length in [n for n in (2, 4, 8, 16, 32, 64) if n <= 8]:
    static(torch.ones(length))
