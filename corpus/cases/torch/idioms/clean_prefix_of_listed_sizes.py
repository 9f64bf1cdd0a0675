import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


for size, name in [(100, "a"), (200, "b"), (300, "c"), (400, "d"), (500, "e")]:
    double(torch.ones(size)[:64])
