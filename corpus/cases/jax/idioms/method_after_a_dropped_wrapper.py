"""The wrapper of a warm-up call is gone before the loop starts."""
import jax


class Environment:
    def step(self, x):
        return x * 2


environment = Environment()
jax.jit(environment.step)(1.0)

for _ in range(10):
    jax.jit(environment.step)(1.0)  # expect: RT201
