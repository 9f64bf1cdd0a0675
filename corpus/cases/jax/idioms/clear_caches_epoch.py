import jax
import numpy as np

@jax.jit
def step(w):
    return w * 0.9
def free_memory():
    jax.clear_caches()
w = np.ones(3, np.float32)
for epoch in range(6):
    w = step(w)  # expect: RT201
    free_memory()
