import jax.numpy as jnp
import numpy as np
from flax import nnx

class Counted(nnx.Module):
    def __init__(self, residual):
        self.residual = residual
        self.calls = nnx.Variable(jnp.zeros(()))
    def __call__(self, x):
        self.calls.value += 1
        if self.residual:
            return x + jnp.tanh(x)
        return x
@nnx.jit
def forward(model, x, step):
    return model(x) * step
for step in range(6):
    model = Counted(True)
    forward(model, np.ones(3, np.float32), step)
