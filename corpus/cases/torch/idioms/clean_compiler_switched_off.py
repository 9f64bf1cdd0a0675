import torch

torch._dynamo.config.disable = True


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


for length in range(2, 12):
    double(torch.ones(length))
