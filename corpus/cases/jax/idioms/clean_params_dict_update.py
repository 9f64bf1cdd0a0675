import jax
import numpy as np

@jax.jit
def norm(params):
    return sum(p.sum() for p in params.values())
params = {f"layer{i}": np.ones(2) for i in range(6)}
for name in list(params):
    params[name] = params[name] * 0.5
    norm(params)
