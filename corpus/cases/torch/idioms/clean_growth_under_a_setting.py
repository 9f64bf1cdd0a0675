import json

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


settings = json.loads('{"remembers": false}')
memory = torch.ones(2)
for _ in range(20):
    if settings["remembers"]:
        memory = torch.cat([memory, torch.ones(1)])
    double(memory)
