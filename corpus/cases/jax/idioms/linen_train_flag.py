import jax
import numpy as np
import flax.linen as nn

class Block(nn.Module):
    @nn.compact
    def __call__(self, x, train):
        if train:  # expect: RT307
            x = x * 0.9
        return x
model = Block()
@jax.jit
def forward(x, train):
    return model.apply({}, x, train)
forward(np.ones(3, np.float32), True)
