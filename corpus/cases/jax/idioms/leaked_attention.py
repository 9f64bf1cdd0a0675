import jax
import numpy as np

class Probe:
    maps = []
def attend(q):
    w = jax.nn.softmax(q)
    Probe.maps.append(w)  # expect: RT303
    return w * q
jax.jit(jax.vmap(attend))(np.ones((2, 3), np.float32))
Probe.maps[0] + 1
