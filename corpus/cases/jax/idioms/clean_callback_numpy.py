import jax
import numpy as np

history = []
def log(v):
    history.append(float(v))
@jax.jit
def step(x):
    jax.debug.callback(log, x.sum())
    return jax.pure_callback(lambda a: np.exp(a), jax.ShapeDtypeStruct(x.shape, x.dtype), x)
for _ in range(3):
    step(np.ones(2, np.float32))
