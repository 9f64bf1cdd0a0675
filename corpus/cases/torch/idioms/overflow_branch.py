import torch

@torch.compile(backend="eager", fullgraph=True)
def shrink(x):
    while x.norm() > 1:  # expect: RT308
        x = x / 2
    return x
shrink(torch.ones(3))
