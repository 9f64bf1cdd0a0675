import jax
import jax.numpy as jnp


def batches(data, size):
    order = jax.random.permutation(jax.random.PRNGKey(0), jnp.arange(64))
    start = 0
    end = size
    while end < 64:
        yield data[order[start:end]]
        start = end
        end = start + size


@jax.jit
def total(x):
    return x.sum()


series = jnp.ones((64, 20))
for share in (0.5, 1):
    for batch in batches(series[:, : int(20 * share)], 8):
        total(batch)
