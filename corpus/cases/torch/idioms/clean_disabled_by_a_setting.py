import json

import torch

settings = json.loads('{"compile": false}')


@torch.compile(backend="eager", fullgraph=True, disable=not settings["compile"])
def scale(x):
    return x / x.max().item()


scale(torch.ones(4))
