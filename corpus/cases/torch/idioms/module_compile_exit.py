import torch
from torch import nn

class EarlyExit(nn.Module):
    def __init__(self):
        super().__init__()
        self.heads = nn.ModuleList(nn.Linear(3, 2) for _ in range(6))
    def forward(self, x, task):
        return self.heads[task](x)
model = EarlyExit()
model.compile(backend="eager")
for task in range(6):
    model(torch.ones(2, 3), task)  # expect: RT101
