"""Double the grid until the estimate settles."""
import jax
import jax.numpy as jnp


@jax.jit
def mean_of_sine(points):
    return jnp.sin(points).mean()


size, previous, change = 64, 0.0, 1.0
while change > 1e-2:
    estimate = float(mean_of_sine(jnp.linspace(0, 1, size)))
    change, previous = abs(estimate - previous), estimate
    size = 2 * size
