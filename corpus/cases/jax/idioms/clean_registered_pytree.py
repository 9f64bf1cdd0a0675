from dataclasses import dataclass
import jax
import jax.numpy as jnp

@jax.tree_util.register_pytree_node_class
class Agent:
    def __init__(self, gamma):
        self.gamma = gamma
    def tree_flatten(self):
        return (self.gamma,), None
    @classmethod
    def tree_unflatten(cls, aux, leaves):
        return cls(*leaves)
    @jax.jit
    def target(self, r, reduction="mean"):
        if reduction == "mean":
            return jnp.mean(r * self.gamma)
        return r
@dataclass
class Pose:
    x: float
jax.tree_util.register_dataclass(Pose, data_fields=["x"], meta_fields=[])
move = jax.jit(lambda p: p.x + 1)
for i in range(7):
    Agent(i / 10).target(1.0)
    move(Pose(i / 2))
