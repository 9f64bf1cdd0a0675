"""An int attribute is guarded only once something computes with it."""
import torch
from torch import nn


def block(x, step):
    return x + 1


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.step = 0

    def forward(self, x):
        return block(x, self.step)


model = Model()
compiled = torch.compile(model, backend="eager")
for step in range(30):
    model.step = step
    compiled(torch.ones(2))
