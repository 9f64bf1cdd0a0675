"""Each of a mesh's few blocks has a compiled accessor."""
import pickle
from functools import partial

import jax
import jax.numpy as jnp


@partial(jax.jit, static_argnames="index")
def block_total(blocks, index):
    return blocks[index].sum()


def totals(blocks, count):
    return [block_total(blocks, index) for index in range(count)]


globals()[pickle.loads(pickle.dumps("totals"))]([jnp.ones(2), jnp.ones(3)], 2)
