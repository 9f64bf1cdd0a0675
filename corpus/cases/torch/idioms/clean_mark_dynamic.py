import torch

@torch.compile(backend="eager", fullgraph=True)
def pool(x):
    return x.sum(0) / x.size(0)
for n in range(2, 10):
    x = torch.ones(n, 3)
    torch._dynamo.mark_dynamic(x, 0)
    pool(x)
