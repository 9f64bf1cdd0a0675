import torch
from torch import nn

class Decoder(nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("table", torch.randn(16, 3))
    def forward(self, x, pos):
        return x + self.table[pos] + self.table[:pos].sum(0)
model = Decoder()
model.compile(backend="eager")
for pos in range(2, 12):
    model(torch.ones(3), pos)
