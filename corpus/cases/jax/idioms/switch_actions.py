import numpy as np
from jax import lax

def act(index, pos):
    return lax.switch(index, [lambda p: p + 1, lambda p: p - 1], pos)  # expect: RT201
pos, t = np.float32(0), 0
while t < 7:
    pos = act(t % 2, pos)
    t += 1
