import torch
from torch import nn

class Gate(nn.Module):
    step = 0
    def set_step(self, step):
        self.step = step  # expect: RT302
    def forward(self, x):
        return x * self.step
class Net(nn.Module):
    def __init__(self):
        super().__init__()
        self.gates = nn.Sequential(Gate(), Gate())
    def forward(self, x):
        return self.gates(x)
net = torch.compile(Net(), backend="eager")
for step in range(7):
    for gate in net.gates:
        gate.set_step(step)
    net(torch.ones(3))
