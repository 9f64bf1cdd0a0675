"""Choose between two states, leaf by leaf."""
import functools

import jax
import jax.numpy as jnp


@jax.jit
def choose(done, old, new):
    return jax.tree.map(functools.partial(jnp.where, done), old, new)


choose(jnp.array(True), (jnp.ones(2), jnp.ones(3)), (jnp.zeros(2), jnp.zeros(3)))
