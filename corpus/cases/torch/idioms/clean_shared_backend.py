import torch

def backend(graph, inputs):
    return graph.forward
for _ in range(7):
    @torch.compile(backend=backend)
    def gelu(x):
        return x * x.sigmoid()
    gelu(torch.ones(3))
