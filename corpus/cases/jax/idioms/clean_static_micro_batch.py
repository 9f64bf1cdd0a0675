"""Gradient accumulation slices each batch into a few static parts."""
import json
from functools import partial

import jax
import jax.numpy as jnp

PARTS = json.loads("2")


@partial(jax.jit, static_argnums=(1, 2))
def part_of(batch, parts, index):
    return jnp.split(batch, parts)[index]


for step in range(6):
    for index in range(PARTS):
        part_of(jnp.ones(4), PARTS, index)
