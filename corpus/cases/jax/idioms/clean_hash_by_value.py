from functools import partial
import jax
import jax.numpy as jnp
import numpy as np
import flax.linen as nn

class Grid:
    def __init__(self, n):
        self.n = n
    def __hash__(self):
        return hash(self.n)
    def __eq__(self, other):
        return self.n == other.n
    @partial(jax.jit, static_argnums=0)
    def field(self, t):
        return jnp.zeros(self.n) + t
class Act(nn.Module):
    slope: float
    def __call__(self, x):
        return nn.leaky_relu(x, self.slope)
@partial(jax.jit, static_argnames="model")
def run(model, x):
    return model.apply({}, x)
for t in range(7):
    Grid(4).field(t)
    run(Act(0.1), np.ones(2, np.float32))
