import jax.numpy as jnp
import numpy as np
from flax import nnx

class Scale(nnx.Module):
    def __init__(self):
        self.w = nnx.Param(jnp.ones(3))
    def __call__(self, x):
        return x * self.w[...]
def forward(model, x):
    return model(x)
model = Scale()
for _ in range(6):
    nnx.jit(forward)(model, np.ones(3, np.float32))  # expect: RT201
