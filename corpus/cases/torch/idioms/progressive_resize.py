import torch
import torch.nn.functional as F
from torch import nn

class Trainer:
    def __init__(self, net):
        self.net = torch.compile(net, backend="eager", dynamic=False)
    def fit(self, images):
        for size in (8, 10, 12, 14, 16, 18):
            self.net(F.interpolate(images, size=size))  # expect: RT102
class Net(nn.Module):
    def forward(self, x):
        return x.mean((2, 3))
Trainer(Net()).fit(torch.ones(2, 1, 8, 8))
