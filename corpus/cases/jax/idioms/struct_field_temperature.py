import jax
import numpy as np
from flax import struct

@struct.dataclass
class Sampler:
    logits: jax.Array
    temperature: float = struct.field(pytree_node=False, default=1.0)
@jax.jit
def probs(s):
    return jax.nn.softmax(s.logits / s.temperature)
sampler = Sampler(np.ones(4, np.float32))
for step in range(7):
    sampler = sampler.replace(temperature=1.0 / (step + 1))
    probs(sampler)  # expect: RT101
