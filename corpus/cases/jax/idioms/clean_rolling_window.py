import jax
import numpy as np

@jax.jit
def forecast(window):
    return window.mean(keepdims=True)
window = np.ones(5, np.float32)
for t in range(9):
    window = np.concatenate([window[1:], np.asarray(forecast(window))])
