"""The calls of its instances are compiled."""
import torch
from torch import nn


@torch.compile(backend="eager", fullgraph=True)
class Scale(nn.Module):
    def forward(self, x):
        return x / x.max().item()  # expect: RT308


Scale()(torch.ones(4))
