"""A registered class hands an entry of its dict to each call, so a change of it is seen."""
import jax

from_state = jax.jit(lambda state: state.overrides["radius"] * 2)


class State:
    def __init__(self, radius):
        self.overrides = {"radius": radius}


jax.tree_util.register_pytree_node(State, lambda s: ((s.overrides["radius"],), None), lambda _, xs: State(*xs))

state = State(1.0)
for radius in [1.0, 2.0, 3.0]:
    state.overrides["radius"] = radius
    assert from_state(state) == radius * 2
