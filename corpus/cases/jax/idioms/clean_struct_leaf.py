import jax
import numpy as np
from jax import lax
from flax import struct

class Sampler(struct.PyTreeNode):
    logits: jax.Array
    temperature: float
    top: int = struct.field(pytree_node=False, default=2)
@jax.jit
def best(s):
    if s.top > 1:
        return lax.top_k(s.logits / s.temperature, s.top)[0]
    return s.logits.max()
for step in range(7):
    best(Sampler(np.ones(4, np.float32), 1.0 / (step + 1), top=3))
