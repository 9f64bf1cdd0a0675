import random
import torch

@torch.compile(backend="eager", fullgraph=True)
def layer(x):
    if random.random() < 0.1:  # expect: RT308
        return x
    return x.tanh()
layer(torch.ones(3))
