import numpy as np
from jax import lax

class Filter:
    def cell(self, carry, x):
        return 0.9 * carry + x, carry
    def smooth(self, xs):
        return lax.scan(self.cell, 0.0, xs)[1]  # expect: RT201
f = Filter()
out = [f.smooth(xs) for xs in np.ones((6, 5), np.float32)]
