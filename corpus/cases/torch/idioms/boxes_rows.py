import torch

@torch.compile(backend="eager", dynamic=True)
def areas(boxes):
    return torch.stack([b[0] * b[1] for b in boxes])
for n in range(2, 9):
    areas(torch.rand(n, 2))  # expect: RT102
