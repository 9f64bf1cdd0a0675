import functools
import jax
import jax.numpy as jnp
import numpy as np

@functools.lru_cache(maxsize=None)
def kernel(power):
    return jax.jit(lambda x: x**power)
class Policy:
    def __init__(self):
        self._fns = {}
    @functools.cached_property
    def fast(self):
        return jax.jit(lambda o: jnp.tanh(o))
    def get(self, name):
        if name not in self._fns:
            def shifted(o):
                return o + 1
            self._fns[name] = jax.jit(shifted)
        return self._fns[name]
def main():
    policy, x = Policy(), np.ones(3, np.float32)
    for _ in range(8):
        policy.fast(x)
        policy.get("eval")(x)
kernel(2)(1.0)
main()
