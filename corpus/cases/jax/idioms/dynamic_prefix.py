import jax
import numpy as np

@jax.jit
def prefix(x, n):
    return x[:n].sum()  # expect: RT307
prefix(np.ones(4), 2)
