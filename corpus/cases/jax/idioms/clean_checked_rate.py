"""Validate a rate only when its value is known."""
import jax
import jax.numpy as jnp


@jax.jit
def keep(x, rate):
    try:
        if rate < 0 or rate >= 1:
            raise ValueError("the rate must be in [0, 1)")
    except jax.errors.ConcretizationTypeError:
        pass
    return x * (1 - rate)


keep(jnp.ones(2), 0.1)
