import jax
import numpy as np
from jax import lax

def mean(v, step):
    return lax.pmean(v * step, "d")
stats = np.ones((jax.local_device_count(), 3), np.float32)
for epoch in range(6):
    jax.pmap(mean, "d", in_axes=(0, None))(stats, epoch)
