"""Where the instance is not given the flag, the class's stands."""
import torch


class Config:
    compiles = False


config = Config()
try:
    torch.ones(1)
except RuntimeError:
    config.compiles = False


def double(x):
    return x * 2


step = torch.compile(double, backend="eager", dynamic=False) if config.compiles else double
for length in range(2, 12):
    step(torch.ones(length))
