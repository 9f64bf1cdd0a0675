"""Six pairs have four products, a ratio stays the same, and an estimate of the cost skips most sizes."""
import torch

flat = torch.compile(lambda x: x + 1, backend="eager", dynamic=False)
head = torch.compile(lambda x: x + 2, backend="eager", dynamic=False)
cheap = torch.compile(lambda x: x + 3, backend="eager", dynamic=False)

for batch in (2, 4):
    for length in (8, 16, 32):
        flat(torch.ones(batch * length, 4))

for depth in range(8, 41):
    width = depth * 16
    head(torch.ones(width // depth))

for n in [8, 12, 16, 20, 24, 28, 36, 40]:
    if n * n > 150:
        continue
    cheap(torch.ones(n))
