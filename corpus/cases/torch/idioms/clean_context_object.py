from functools import partial
from dataclasses import dataclass
import torch
import torch.nn.functional as F

@dataclass
class Context:
    step: int
@torch.compile(backend="eager")
def run(x, ctx, act):
    return act(x) * ctx.step
for step in range(2, 10):
    run(torch.ones(3), Context(step), partial(F.softmax, dim=0))
