import jax
import numpy as np

@jax.jit
def loss(errors, labels):
    keep = labels != -100
    return errors[keep].mean()  # expect: RT307
loss(np.ones(3, np.float32), np.array([1, -100, 2]))
