import jax
import jax.numpy as jnp
import numpy as np

@jax.jit
def l2(params):
    return sum(jnp.sum(p**2) for p in jax.tree.leaves(params))
params = {"trunk": np.ones(3, np.float32)}
for task in range(6):
    params[f"head_{task}"] = np.ones(3, np.float32)
    l2(params)  # expect: RT103
