import torch

@torch.compile(backend="eager")
def focal(p, gamma, k):
    return ((1 - p) ** gamma).clamp(max=gamma).topk(k).values
for i in range(7):
    focal(torch.rand(12), 1.1 + i / 10, i + 2)
