"""The compiler gives up a function that walks a range of changing length."""
import torch


@torch.compile(backend="eager")
def slots(positions):
    return torch.tensor([position + 1 for position in positions])


for length in range(2, 14):
    slots(range(length))
