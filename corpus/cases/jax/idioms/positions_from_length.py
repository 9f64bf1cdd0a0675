import jax
import jax.numpy as jnp

@jax.jit
def causal_mask(length):
    return jnp.tril(jnp.ones((length, length)))  # expect: RT307
causal_mask(4)
