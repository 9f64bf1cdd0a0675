"""It does go on after a break under one of PyTorch's own managers."""
import torch


@torch.compile(backend="eager", dynamic=False)
def scale(x):
    with torch.no_grad():
        peak = x.max().item()  # expect: RT308 note
    return x / peak


for length in range(2, 12):
    scale(torch.ones(length))  # expect: RT102
assert scale(torch.ones(2)).max() == 1
