"""A wrapper that lives on shares its cache with new wrappers of the same bound method."""
import jax


class Environment:
    def step(self, x):
        return x * 2


environment = Environment()
step = jax.jit(environment.step)


def evaluate():
    return jax.jit(environment.step)(1.0)


for _ in range(10):
    step(1.0)
    evaluate()
