import jax
import numpy as np

@jax.jit
def forward(params, x, extras):
    for name, w in params.items():
        if name.startswith("dense"):
            x = x * w
    if "bias" in params:
        x = x + params["bias"]
    if extras:
        x = x + extras[0]
    return x
forward({"dense0": 1.0, "bias": 2.0}, np.ones(2, np.float32), [])
