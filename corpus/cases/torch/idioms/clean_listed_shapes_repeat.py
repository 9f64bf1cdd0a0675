"""Six rows hold only two shapes."""
import torch

scale = torch.compile(lambda x: x * 2, backend="eager", dynamic=False)

for rows, columns, seed in [(8, 4, 0), (8, 4, 1), (8, 4, 2), (16, 8, 3), (16, 8, 4), (16, 8, 5)]:
    torch.manual_seed(seed)
    scale(torch.randn(rows, columns))
