import json

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


def fit(ids, width):
    if len(ids) < width:
        ids = [0] * (width - len(ids)) + ids
    elif len(ids) > width:
        ids = ids[-width:]
    return ids


width = json.loads("8")
for length in range(2, 20):
    double(torch.tensor(fit([1] * length, width)))
