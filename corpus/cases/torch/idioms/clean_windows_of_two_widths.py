import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


data = torch.ones(400)
for stage in range(2, 4):
    width, start = 2**stage, 0
    while start + width < len(data):
        double(data[start : start + width])
        start += width
