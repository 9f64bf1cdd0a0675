"""The base class compiles a method that only its subclasses define in full."""
import jax
import jax.numpy as jnp


class Trainer:
    def update(self):
        raise NotImplementedError

    def compile(self):
        return jax.jit(self.update, static_argnames="verbose")


class Doubler(Trainer):
    def update(self, x, verbose):
        return (2 * x, x) if verbose else 2 * x


getattr(Doubler(), "compile".lower())()(jnp.ones(2), verbose=False)
