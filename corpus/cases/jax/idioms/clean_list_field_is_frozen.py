"""A linen module sees its list as a tuple, which can be static."""
from functools import partial

import jax
import numpy as np
from flax import linen as nn


@partial(jax.jit, static_argnums=1)
def fold(x, shape):
    return x.reshape(shape)


class Fold(nn.Module):
    shape: list

    def __call__(self, x):
        return fold(x, self.shape)


Fold([2, 2]).apply({}, np.ones(4))
