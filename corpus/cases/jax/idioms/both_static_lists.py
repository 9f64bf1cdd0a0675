from functools import partial
import jax
import jax.numpy as jnp
import numpy as np

@partial(jax.jit, static_argnums=1, static_argnames="steps")
def roll(x, shift, steps):
    for _ in range(steps):  # expect: RT307
        x = jnp.roll(x, shift)
    return x
roll(np.ones(3), 1, 2)
