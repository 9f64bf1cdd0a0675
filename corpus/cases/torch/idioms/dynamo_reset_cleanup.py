import torch

@torch.compile(backend="eager")
def infer(x):
    return x.relu()
for request in range(6):
    infer(torch.ones(3))
    torch._dynamo.reset()  # expect: RT201
