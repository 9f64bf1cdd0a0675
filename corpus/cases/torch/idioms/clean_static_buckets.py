import torch
import torch.nn.functional as F

@torch.compile(backend="eager", dynamic=False)
def encode(x):
    return x.sum()
for n in range(2, 14):
    x = torch.ones(n)
    encode(F.pad(x, (0, 16 - x.shape[0])))
