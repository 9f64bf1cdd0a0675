"""Compile a loop only when it has no Python branch on its data."""
import sys

import jax
import jax.numpy as jnp


def until_small(x):
    return x if x < 1 else x / 2


def solver(compiled):
    return jax.jit(until_small) if compiled else until_small


solver(len(sys.argv) > 5)(jnp.array(4.0))
