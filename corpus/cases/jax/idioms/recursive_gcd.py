import jax
from jax import lax

@jax.jit
def gcd(a, b):
    return lax.cond(b == 0, lambda: a, lambda: gcd(b, a % b))  # expect: RT304
gcd(12, 8)
