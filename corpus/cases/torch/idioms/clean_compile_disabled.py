import torch

@torch.compile(backend="eager", dynamic=False, disable=True)
def repeat(x, n):
    for _ in range(n):
        x = x + 1
    return x
for n in range(9):
    repeat(torch.ones(3), n)
