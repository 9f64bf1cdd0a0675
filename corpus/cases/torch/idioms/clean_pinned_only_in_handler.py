import torch


@torch.compile(backend="eager")
def shift(x, parts):
    try:
        return x + 1
    except RuntimeError:
        return torch.cat([x[i : i + 1] + 1 for i in range(parts)])


for parts in range(2, 20):
    shift(torch.ones(4), parts)
