import jax
import numpy as np
from typing import NamedTuple

class Hyper(NamedTuple):
    lr: float
    decay: float
@jax.jit
def step(w, hyper):
    return w * hyper.lr
for i in range(8):
    step(np.float32(i), Hyper(0.1 / (i + 1), 0.0))
    step(i, hyper=Hyper(0.1, 0.0))
    jax.grad(jax.checkpoint(lambda v: v * v))(1.0)
