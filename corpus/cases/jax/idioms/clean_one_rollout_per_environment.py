"""Each environment has a step function of its own."""
import pickle

import jax
import jax.numpy as jnp


def preview(environment):
    step = jax.jit(lambda state: environment["gain"] * state)
    return step(jnp.ones(2))


for environment in pickle.loads(pickle.dumps([{"gain": 1.0}, {"gain": 2.0}])):
    preview(environment)
