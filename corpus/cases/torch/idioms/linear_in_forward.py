import torch
from torch import nn

class Head(nn.Module):
    def forward(self, x):
        return nn.Linear(3, 2)(x)  # expect: RT308
torch.compile(Head(), backend="eager", fullgraph=True)(torch.ones(3))
