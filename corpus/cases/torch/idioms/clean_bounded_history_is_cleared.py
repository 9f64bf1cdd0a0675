from collections import deque

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


history = deque(maxlen=3)
for _ in range(3):
    history.clear()
    for _ in range(20):
        history.append(1.0)
        double(torch.tensor(history))
