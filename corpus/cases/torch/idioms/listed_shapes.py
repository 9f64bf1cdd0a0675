"""Each size has at most three values, but the rows are six shapes."""
import torch

scale = torch.compile(lambda x: x * 2, backend="eager", dynamic=False)

for rows, columns in [(8, 8), (8, 16), (16, 8), (16, 16), (32, 8), (32, 16)]:
    scale(torch.ones(rows, columns))  # expect: RT102
