import jax
import numpy as np

@jax.jit
def euler(field, y):
    return y + 0.1 * field(y)
y = np.ones(2, np.float32)
for k in np.linspace(0, 1, 6):
    y = euler(jax.tree_util.Partial(lambda v: -k * v), y)  # expect: RT104
