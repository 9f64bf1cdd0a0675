import sys

import torch


def sine(x):
    return x.sin()


def cosine(x):
    return x.cos()


def grow(x):
    return x.exp()


def fold(x):
    return x.abs()


def flip(x):
    return x.neg()


for name, length in [("sine", 2), ("cosine", 3), ("grow", 4), ("fold", 5), ("flip", 6)]:
    operation = getattr(sys.modules[__name__], name)
    torch.compile(operation, backend="eager", dynamic=False)(torch.ones(length))
