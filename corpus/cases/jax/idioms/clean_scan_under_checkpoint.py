"""`checkpoint` keeps the trace of its function, with the new body inside."""
import jax
import numpy as np


@jax.checkpoint
def decay(x):
    return jax.lax.scan(lambda carry, _: (carry * 0.5, None), x, None, length=3)[0].sum()


for _ in range(10):
    jax.grad(decay)(np.ones(4))
