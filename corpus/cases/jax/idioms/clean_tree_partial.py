import jax
import numpy as np

def decay(v, k):
    return -k * v
@jax.jit
def euler(field, y):
    return y + 0.1 * field(y)
for k in range(6):
    euler(jax.tree_util.Partial(decay, k=k), np.ones(2, np.float32))
