"""An int attribute is guarded where a helper computes with it."""
import torch
from torch import nn


def block(x, step):
    return x + step


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.step = 0

    def forward(self, x):
        return block(x, self.step)


model = Model()
compiled = torch.compile(model, backend="eager")
for step in range(30):
    model.step = step  # expect: RT302
    compiled(torch.ones(2))
