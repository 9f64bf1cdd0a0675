import torch

@torch.compile(backend="eager", dynamic=False)
def ema(old, new, decay):
    return old * decay + new
for step in range(6):
    ema(torch.ones(2), torch.ones(2), (1 + step) / (10 + step))  # expect: RT101
