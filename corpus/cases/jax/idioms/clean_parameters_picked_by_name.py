"""The same entries are picked out of each fitted set of parameters."""
import pickle

import jax
import jax.numpy as jnp


@jax.jit
def kernel(parameters, x):
    return parameters["scale"] * x


FITS = pickle.loads(pickle.dumps([{"scale": float(n), "net_weight": 1.0} for n in range(6)]))
for trial in range(6):
    picked = {name: value for name, value in FITS[trial].items() if not name.startswith("net")}
    kernel(picked, jnp.ones(2))
