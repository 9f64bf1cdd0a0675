import torch
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = nn.ModuleList(nn.Linear(3, 3) for _ in range(6))
    def block(self, x, i):
        return self.layers[i](x)
    def forward(self, x):
        self.outputs = []
        for i in range(6):
            x = self.block(x, i)
            self.outputs.append(x)
        return x
net = torch.compile(Net(), backend="eager")
for _ in range(7):
    net(torch.ones(3))
