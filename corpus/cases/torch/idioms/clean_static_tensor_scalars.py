import torch
import numpy as np

@torch.compile(backend="eager", dynamic=False)
def blend(x, t, beta, step):
    return x * t + beta
for step, beta in enumerate(np.linspace(0, 1, 8)):
    blend(torch.ones(3), torch.tensor(step), beta, step)
