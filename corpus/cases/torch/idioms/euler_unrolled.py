import torch
from torch._dynamo.utils import counters

def integrate(y, steps=120):
    for _ in range(steps):  # expect: RT305
        y = y * 0.99
    return y
torch.compile(integrate, backend="eager")(torch.ones(2))
assert counters["stats"]["calls_captured"] >= 120
