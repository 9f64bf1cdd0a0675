import torch
from torch import nn

class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.drop = nn.Dropout(0.1)
    def forward(self, x):
        return self.drop(x)
net = Net()
net.compile(backend="eager")
for epoch in range(6):
    net.drop.p = 0.1 + 0.05 * epoch  # expect: RT302
    net(torch.ones(3))
