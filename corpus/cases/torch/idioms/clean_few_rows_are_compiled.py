import torch


def double(x):
    return x * 2


for length, backend in [(2, None), (3, None), (4, "eager"), (5, None), (6, None), (7, "eager")]:
    run = torch.compile(double, backend=backend, dynamic=False) if backend else double
    run(torch.ones(length))
