import torch
from torch import nn

class Mlp(nn.Module):
    def __init__(self, width):
        super().__init__()
        self.up = nn.Linear(3, width)
    def forward(self, x):
        return self.up(x).relu()
torch.compiler.reset()
for seed in range(7):
    torch.manual_seed(seed)
    model = Mlp(8)
    model.compile(backend="eager")
    model(torch.ones(2, 3))
