"""Compiling a class leaves its constructor alone."""
import torch
from torch import nn


@torch.compile(backend="eager", fullgraph=True)
class Head(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.project = nn.Linear(width, width)

    def forward(self, x):
        return self.project(x)


Head(4)(torch.ones(4))
