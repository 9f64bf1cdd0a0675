import torch

@torch.compile(backend="eager", fullgraph=True)
def trim(x, lengths):
    return x[:, : lengths.max()]  # expect: RT308
trim(torch.ones(2, 5), torch.tensor([2, 3]))
