import json

import torch


@torch.compile(backend="eager")
def score(x, penalty, seen):
    if penalty != 1.0 and seen:
        x = x - torch.tensor(seen).sum()
    return x.softmax(-1)


penalty, seen = json.loads("1.0"), []
for token in range(20):
    score(torch.ones(4), penalty, seen)
    seen.append(token)
