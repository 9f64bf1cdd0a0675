import torch

w = torch.ones(3, requires_grad=True)
@torch.compile(backend="eager", fullgraph=True)
def step(x):
    loss = (w * x).sum()
    loss.backward()  # expect: RT308
step(torch.ones(3))
