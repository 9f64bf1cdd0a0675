import json

import torch
from torch import nn


class Net(nn.Module):
    def forward(self, x):
        return x * 2


def evaluate(model):
    plain = model._orig_mod if hasattr(model, "_orig_mod") else model
    for length in range(2, 12):
        plain(torch.ones(length))


model = Net()
if json.loads("true"):
    model = torch.compile(model, backend="eager", dynamic=False)
model(torch.ones(4))
evaluate(model)
