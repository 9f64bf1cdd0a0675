import jax
import jax.numpy as jnp
import numpy as np

def nll(sigma, x):
    return jnp.sum(x**2) / sigma + np.log(sigma)  # expect: RT307
jax.jit(jax.grad(nll))(1.0, np.ones(3, np.float32))
