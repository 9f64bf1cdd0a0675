import json

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


weights = torch.as_tensor(json.loads("[1.0, 2.0, 3.0, 4.0, 5.0]"))
for _ in range(20):
    parts = [weights[i : i + 2] for i in range(0, weights.shape[0], 2)]
    weights = torch.cat(parts, dim=0)
    double(weights)
