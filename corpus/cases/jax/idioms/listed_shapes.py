"""Each size has at most three values, but the rows are six shapes."""
import jax
import numpy as np

total = jax.jit(lambda x: x.sum())

for shape in [(8, 8), (8, 16), (16, 8), (16, 16), (32, 8), (32, 16)]:
    total(np.ones(shape))  # expect: RT102
