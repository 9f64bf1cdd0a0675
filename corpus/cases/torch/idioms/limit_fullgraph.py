import torch

@torch.compile(backend="eager", fullgraph=True)
def propagate(x, hops):
    for _ in range(hops):
        x = x.tanh()
    return x
for hops in range(1, 12):
    propagate(torch.ones(3), hops=hops)  # expect: RT101
