from functools import partial
import jax
import jax.numpy as jnp
import numpy as np

def block(x, mask=None, *, heads, causal):
    b, d = x.shape
    scale = 1 / np.sqrt(d // heads) + float(len(x)) + int(np.prod(x.shape))
    if causal and x.dtype == jnp.float32 and jnp.ndim(x) == 2:
        x = x[:, : d // 2]
    if mask is not None:
        x = x * mask
    assert x.size > 0
    return np.mean(x) * scale + jnp.unique(x, size=2).sum()
fast = jax.jit(partial(block, heads=2, causal=True))
fast(np.ones((2, 4), np.float32))
