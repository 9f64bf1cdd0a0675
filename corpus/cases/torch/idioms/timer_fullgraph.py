import torch

from time import perf_counter
@torch.compile(backend="eager", fullgraph=True)
def timed(x):
    start = perf_counter()  # expect: RT308
    return x + 1, start
timed(torch.ones(3))
