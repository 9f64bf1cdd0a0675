"""The error of `fullgraph=True` is a RuntimeError."""
import torch

try:
    torch.compile(lambda x: x / x.max().item(), backend="eager", fullgraph=True)(torch.ones(2))
except RuntimeError:
    pass
