import jax.numpy as jnp
import numpy as np
from jax import lax

def energy(row):
    return jnp.sum(row**2)
for chunk in np.ones((6, 4, 3), np.float32):
    lax.map(energy, chunk)  # expect: RT201
