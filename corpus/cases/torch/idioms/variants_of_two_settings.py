"""Four widths and three lengths are twelve variants of one class, which is past the limit."""
import torch
from torch import nn


class Model(nn.Module):
    def __init__(self, width, length):
        super().__init__()
        self.scale = nn.Parameter(torch.ones(width))  # expect: RT302
        self.register_buffer("positions", torch.zeros(length, 1))

    def forward(self, x):
        return (self.scale + self.positions).sum() * x


for width in [4, 6, 8, 10]:
    for length in [3, 5, 7]:
        torch.compile(Model(width, length), backend="eager")(torch.ones(2))
