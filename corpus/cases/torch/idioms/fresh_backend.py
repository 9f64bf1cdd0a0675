import torch

def profile(fn, x):
    def backend(graph, inputs):
        return graph.forward
    return torch.compile(fn, backend=backend)(x)  # expect: RT201
def gelu(x):
    return x * x.sigmoid()
for _ in range(6):
    profile(gelu, torch.ones(3))
