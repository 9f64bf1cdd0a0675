"""A context manager switches a check off while the model is compiled."""
import contextlib

import torch
from torch import nn


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.checks = True

    def forward(self, x):
        if self.checks:
            x = x / x.max().item()
        return x + 1


@contextlib.contextmanager
def unchecked(module):
    module.checks = False
    yield
    module.checks = True


block = Block()
with unchecked(block):
    torch.compile(block, backend="eager", fullgraph=True)(torch.ones(2))
