import torch

@torch.compile(backend="eager", fullgraph=True)
def pick(x, scores):
    order = scores.argsort()
    return torch.where(x > 0, x[order], 0.0), x[(scores > 0).long()]
pick(torch.ones(3), torch.rand(3))
