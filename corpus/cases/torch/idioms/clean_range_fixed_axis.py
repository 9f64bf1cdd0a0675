import torch

@torch.compile(backend="eager")
def per_channel(x):
    return sum(x[:, c].mean() for c in range(x.shape[1]))
for n in range(2, 10):
    per_channel(torch.rand(n, 3))
