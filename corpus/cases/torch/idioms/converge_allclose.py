import torch

def same(a, b):
    return torch.allclose(a, b)  # expect: RT308
fast = torch.compile(lambda x: same(x, x.tanh()), backend="eager", fullgraph=True)
fast(torch.ones(3))
