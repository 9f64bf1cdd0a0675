import jax
import jax.numpy as jnp
import numpy as np

@jax.jit
def classes(y):
    return jnp.unique(y)  # expect: RT307
classes(np.arange(4))
