import torch

torch._dynamo.config.capture_scalar_outputs = True
@torch.compile(backend="eager", fullgraph=True)
def normalise(x):
    return x / x.max().item()
normalise(torch.ones(3))
