"""An estimate of the cost skips only the two largest sizes."""
import torch

step = torch.compile(lambda x: x + 1, backend="eager", dynamic=False)

for n in [8, 12, 16, 20, 24, 28, 36, 40]:
    if n * n > 1000:
        continue
    step(torch.ones(n))  # expect: RT102
