import jax
import jax.numpy as jnp
import numpy as np

SCHEDULE = np.linspace(0.1, 0.9, 5)
@jax.jit
def noise(x):
    with jax.ensure_compile_time_eval():
        top = float(jnp.max(jnp.arange(3.0)))
    if not isinstance(x, jax.core.Tracer):
        print(float(x))
    return x * np.sqrt(SCHEDULE[SCHEDULE > 0.5]).sum() * top
noise(1.0)
