import torch

AUX = []
@torch.compile(backend="eager")
def route(x):
    AUX.append(x.var())
    return x.tanh()
for _ in range(7):
    loss = route(torch.rand(3)).sum() + sum(AUX)
    AUX.clear()
