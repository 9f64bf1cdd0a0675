import torch
from torch import nn

torch._dynamo.config.allow_unspec_int_on_nn_module = True
class Warm(nn.Module):
    def __init__(self):
        super().__init__()
        self.n = 1
    def forward(self, x):
        self.n += 1
        return x / self.n
net = torch.compile(Warm(), backend="eager")
for _ in range(8):
    net(torch.ones(3))
