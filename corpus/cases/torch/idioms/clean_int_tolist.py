import torch

@torch.compile(backend="eager", fullgraph=True)
def offsets(x, sizes):
    a, b = sizes.tolist()
    return x * a + b
offsets(torch.ones(3), torch.tensor([1, 2]))
