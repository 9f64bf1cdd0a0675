import torch


def double(x):
    return x * 2


static = torch.compile(double, backend="eager", dynamic=False)
for length, compiles in [(2, False), (3, False), (4, True), (5, False), (6, False), (7, True)]:
    run = static if compiles else double
    run(torch.ones(length))
