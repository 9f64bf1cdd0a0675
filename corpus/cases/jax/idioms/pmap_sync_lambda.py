import jax
import numpy as np
from jax import lax

def sync(stats):
    return jax.pmap(lambda v: lax.pmean(v, "d"), "d")(stats)  # expect: RT201
stats = np.ones((jax.local_device_count(), 3), np.float32)
for epoch in range(6):
    sync(stats)
