"""Call a jitted method with keywords only."""
from functools import partial

import jax
import jax.numpy as jnp


class World:
    @partial(jax.jit, static_argnums=(0,))
    def step(self, key, state):
        return state + key


World().step(key=jnp.ones(2), state=jnp.ones(2))
