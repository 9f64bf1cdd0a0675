"""The rows of a table give two arguments their sizes."""
import torch

product = torch.compile(lambda a, b: a @ b, backend="eager", dynamic=False)
PROBLEMS = [(8, 8), (8, 16), (16, 8), (16, 16), (32, 8)]

for m, n in PROBLEMS:
    product(
        torch.ones(m, 4),  # expect: RT102
        torch.ones(4, n),
    )
