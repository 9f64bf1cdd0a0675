import random
import torch
import numpy as np

@torch.compile(backend="eager", fullgraph=True)
def augment(x, mask=None):
    if not torch.compiler.is_compiling():
        print(x.max().item())
    x = x.clone()
    x[x < 0] = 0
    x[x > 5] = 5
    assert (x >= 0).all()
    if mask is None and x.dim() == 1 and x.numel() > 0 and not x.is_cuda and torch.is_floating_point(x):
        x = x * random.uniform(0.9, 1.1)
    return torch.from_numpy(np.tanh(x.numpy())) / float(x.size(0))
for _ in range(6):
    augment(torch.ones(3))
