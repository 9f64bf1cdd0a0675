"""A context manager keeps a stack while the body is traced."""
import jax
import jax.numpy as jnp


class Scope:
    def __init__(self, stack):
        self.stack = stack

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stack.remove(self)


SCOPES = []


def new_scope():
    scope = Scope(SCOPES)
    SCOPES.append(scope)
    return scope


@jax.jit
def forward(x):
    with new_scope():
        return x * 2


for _ in range(6):
    forward(jnp.ones(3))
