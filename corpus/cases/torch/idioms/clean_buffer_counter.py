import torch
from torch import nn

class Ema(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("steps", torch.zeros(()))
        self.epoch = 0
        self.tau = 1.0
    def forward(self, x):
        self.steps += 1
        self.last = x.detach()
        return x / self.steps * self.tau
net = Ema()
fast = torch.compile(net, backend="eager")
for epoch in range(8):
    net.epoch = epoch
    net.tau *= 0.9
    net.train(epoch % 2 == 0)
    fast(torch.ones(3))
