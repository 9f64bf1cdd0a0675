import torch
from torch import nn


class Scale(nn.Module):
    def forward(self, x):
        return x / x.max().item()


class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.scale = Scale()

    def forward(self, x):
        return self.scale(x) + 1


net = Net()
net.add_module("scale", nn.Identity())
torch.compile(net, backend="eager", fullgraph=True)(torch.ones(2))
