"""The rows of a table give two arguments their sizes."""
import torch

product = torch.compile(lambda a, b: a @ b, backend="eager", dynamic=False)
PROBLEMS = [{"m": 8, "n": 8}, {"m": 8, "n": 16}, {"m": 16, "n": 8}, {"m": 16, "n": 16}, {"m": 32, "n": 8}]

for problem in PROBLEMS:
    product(
        torch.ones(problem["m"], 4),  # expect: RT102
        torch.ones(4, problem["n"]),
    )
