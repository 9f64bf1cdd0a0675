import torch
from torch import nn

class Net(nn.Module):
    def __init__(self, verbose=False):
        super().__init__()
        self.verbose = verbose
    def fold(self, x, depth):
        return x if depth == 0 else self.fold(x.tanh(), depth - 1)
    def forward(self, x):
        if x.shape[-1] != 3:
            print("bad shape", x.shape)
            raise ValueError("width")
        if self.verbose:
            print(x.mean().item())
        return self.fold(x, 3)
    def report(self, x):
        print(x.sum().item())
net = torch.compile(Net(), backend="eager", fullgraph=True)
net.report(net(torch.ones(3)))
