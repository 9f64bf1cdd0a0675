import json

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


def route(x, names):
    kinds = set(names)
    groups = []
    for kind in kinds:
        groups.append([i for i, name in enumerate(names) if name == kind])
    for number, _ in enumerate(kinds):
        double(x[groups[number]])


route(torch.ones(3, 2), json.loads('["a", "b", "a"]'))
