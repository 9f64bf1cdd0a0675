"""The widths of a network are read from the second on, so the input's is none of them."""
import jax
import numpy as np

activate = jax.jit(lambda z: z * (z > 0))
sizes = [784, 512, 512, 256, 128, 10]

for i in range(len(sizes) - 1):
    activate(np.ones((8, sizes[i + 1])))
