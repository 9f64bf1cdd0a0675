import json

import torch


def double(x):
    return x * 2


static = torch.compile(double, backend="eager", dynamic=False)
only = json.loads('"small"')
for name, length in {"tiny": 2, "small": 4, "base": 8, "large": 16, "huge": 32}.items():
    if name != only:
        continue
    static(torch.ones(length))
