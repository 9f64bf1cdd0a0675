import jax
import numpy as np

def train():
    params = np.ones(2, np.float32)
    target = params
    @jax.jit
    def gap(p):
        return (p - target).sum()
    for step in range(6):
        gap(params)
        params = params + 1
        if step % 2 == 1:
            target = params  # expect: RT302
    assert gap(params) != 0
train()
