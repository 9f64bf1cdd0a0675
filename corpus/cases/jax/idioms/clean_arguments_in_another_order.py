"""An item that is inserted first, keywords out of order, and a keyword that overrides a partial's."""
from functools import partial

import jax
import jax.numpy as jnp


def head(x, n):
    bounds = [n]
    bounds.insert(0, 2)
    return x[: bounds[0]] + jnp.full(fill_value=n, shape=2)


jax.jit(head)(jnp.ones(4), 1)
partial(jax.jit, static_argnums=0)(lambda x, n: x[:n], static_argnums=1)(jnp.ones(4), 2)
