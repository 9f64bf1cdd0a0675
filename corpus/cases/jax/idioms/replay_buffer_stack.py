import jax
import jax.numpy as jnp
import numpy as np

@jax.jit
def td_error(obs):
    return jnp.mean(obs**2)
class Buffer:
    def __init__(self):
        self.items = []
    def add(self, o):
        self.items.append(o)
    def all(self):
        return np.stack(self.items)
buffer = Buffer()
for t in range(7):
    buffer.add(np.ones(3, np.float32))
    td_error(buffer.all())  # expect: RT102
