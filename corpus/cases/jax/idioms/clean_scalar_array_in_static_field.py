"""A state holds a count, as an array with no axes, in a field that is part of its structure."""
import flax.struct
import jax
import jax.numpy as jnp


@flax.struct.dataclass
class State:
    tokens: jax.Array
    count: int = flax.struct.field(pytree_node=False)


@jax.jit
def advance(state):
    return state.tokens + 1


advance(State(jnp.ones(3), jnp.array(3)))
