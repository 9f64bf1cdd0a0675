import torch

LOSSES = []
def track(v):
    LOSSES.append(v.detach())  # expect: RT303
@torch.compile(backend="eager")
def loss(x):
    v = x.square().mean()
    track(v)
    return v
for _ in range(7):
    loss(torch.ones(3))
