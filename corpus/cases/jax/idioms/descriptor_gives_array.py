import jax
import jax.numpy as jnp


class computed:
    def __init__(self, method):
        self.method = method

    def __get__(self, instance, owner=None):
        return self.method(instance)


@jax.jit
def halve(x):
    return x / 2


class Coin:
    @computed
    def odds(self):
        return jnp.ones(2)


for _ in range(6):
    halve(Coin().odds)
