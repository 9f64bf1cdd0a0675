"""Nor can it go on after a break inside a context manager that it has traced."""
import contextlib

import torch


@contextlib.contextmanager
def stage():
    yield


@torch.compile(backend="eager", dynamic=False)
def scale(x):
    with stage():
        return x / x.max().item()


for length in range(2, 12):
    scale(torch.ones(length))
