import jax
import numpy as np
from jax import lax

def warm(x, step):
    return lax.pmean(x * min(1.0, step / 10), "batch")
p_warm = jax.pmap(warm, axis_name="batch", static_broadcasted_argnums=1)
x = np.ones((jax.local_device_count(), 3), np.float32)
for step in range(6):
    p_warm(x, step)  # expect: RT101
