import torch

@torch.compiler.disable
def route(x):
    return x.argsort()
@torch.compile(backend="eager", fullgraph=True)
def moe(x):
    return x[route(x)]  # expect: RT308
moe(torch.ones(3))
