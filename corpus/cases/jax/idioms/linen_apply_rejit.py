import jax
import flax.linen as nn

class Act(nn.Module):
    def __call__(self, x):
        return nn.relu(x)
model = Act()
for _ in range(6):
    jax.jit(model.apply)({}, 1.0)  # expect: RT201
