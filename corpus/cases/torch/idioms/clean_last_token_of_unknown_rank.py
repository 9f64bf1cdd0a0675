import numpy as np
import torch


@torch.compile(backend="eager", dynamic=False)
def step(x):
    return x + 1


text = torch.from_numpy(np.frombuffer(bytearray(b"abcdef"), dtype=np.uint8))
tokens = text[:3][None, ...]
for _ in range(20):
    following = step(tokens[:, -1:].clone(memory_format=torch.contiguous_format))
    tokens = torch.cat((tokens, following), dim=-1)
