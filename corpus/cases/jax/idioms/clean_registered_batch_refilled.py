"""A batch object that JAX takes apart is refilled before each call."""
import jax
import jax.numpy as jnp


class Batch:
    def __init__(self, rewards):
        self.rewards = rewards


jax.tree_util.register_pytree_node(Batch, lambda batch: ((batch.rewards,), None), lambda _, leaves: Batch(*leaves))


@jax.jit
def total(batch):
    return batch.rewards.sum()


batch = Batch(jnp.zeros(3))
for step in range(6):
    batch.rewards = jnp.full(3, float(step))
    assert total(batch) == 3 * step
