import jax
import numpy as np

@jax.jit
def metrics(x, split):
    return x.mean()
for split in ("train", "valid"):
    metrics(np.ones(2), split)  # expect: RT107
