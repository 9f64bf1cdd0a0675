import jax
import numpy as np

rng = np.random.default_rng(0)
@jax.jit
def corrupt(x):
    return x + rng.normal(size=x.shape)  # expect: RT303
assert corrupt(1.0) == corrupt(1.0)
