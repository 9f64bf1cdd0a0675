"""The compiler cannot go on after a break inside `try`, and gives up the function."""
import torch


@torch.compile(backend="eager", dynamic=False)
def scale(x):
    try:
        peak = x.max().item()
    except RuntimeError:
        peak = 1.0
    return x / peak


for length in range(2, 12):
    scale(torch.ones(length))
