import torch

@torch.compile(backend="eager")
def total(terms):
    return sum(v for _, v in terms.items())
for i in range(6):
    total({f"stage{i}": torch.ones(2)})  # expect: RT103
