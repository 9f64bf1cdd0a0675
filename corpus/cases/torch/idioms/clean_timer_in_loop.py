import timeit

import torch


@torch.compile(backend="eager", dynamic=False)
def timed(x):
    for _ in range(3):
        timeit.default_timer()
        x = x * 2
    return x


for length in range(2, 14):
    timed(torch.ones(length))
