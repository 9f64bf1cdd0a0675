from functools import partial
import jax
import jax.numpy as jnp
import numpy as np

@partial(jax.jit, static_argnums=1)
def pool(x, mode):
    return x.max() if mode == "max" else x.mean()
@partial(jax.jit, static_argnames=("axis",))
def total(x, **kwargs):
    return x.sum(**kwargs)
@partial(jax.jit, static_argnames="n")
def tile(x, n):
    return jnp.stack([x for _ in range(n)])
x = np.ones(3, np.float32)
for i in range(12):
    pool(x, mode="max" if i % 2 else "mean")
    total(x, axis=0)
    tile(x, 1 + i % 2)
