import jax
import jax.numpy as jnp
import numpy as np

class Policy:
    def logits(self, obs):
        return jnp.tanh(obs)
    @property
    def fast(self):
        return jax.jit(self.logits)  # expect: RT201
policy = Policy()
for _ in range(6):
    policy.fast(np.ones(3, np.float32))
