import random
import torch
import numpy as np

@torch.compile(backend="eager", fullgraph=True)
def jitter(x):
    return x + torch.from_numpy(np.random.rand(3)) * random.randint(1, 3)
for _ in range(6):
    jitter(torch.ones(3))
