import torch


@torch.compile(backend="eager", dynamic=False)
def shifted(x):
    yield x + 1


for length in range(2, 12):
    list(shifted(torch.ones(length)))
