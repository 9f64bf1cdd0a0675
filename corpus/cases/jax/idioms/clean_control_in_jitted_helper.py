import jax
import numpy as np
from jax import lax

def solve(x, n):
    x = lax.fori_loop(0, n, lambda i, v: v * 0.5, x)
    return lax.cond(x.sum() > 0, lambda: x, lambda: -x)
class Solver:
    def __init__(self):
        self.solve = jax.jit(solve)
s = Solver()
for n in range(7):
    s.solve(np.ones(3, np.float32), n)
