import jax
import jax.numpy as jnp
import numpy as np


@jax.jit
def magnitude(x):
    xp = np if isinstance(x, (np.ndarray, np.generic)) else jnp
    return xp.abs(x)


for _ in range(6):
    magnitude(jnp.ones(3))
