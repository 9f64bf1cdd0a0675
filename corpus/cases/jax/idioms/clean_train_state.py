import jax
import optax
import numpy as np
from flax.training import train_state
import flax.linen as nn

class State(train_state.TrainState):
    scale: float
class Net(nn.Module):
    width: int
    @nn.compact
    def __call__(self, x, train):
        if train:
            x = x * 0.9
        return nn.Dense(self.width)(x)
@jax.jit
def update(state, batch):
    def loss(p):
        return state.apply_fn(p, batch["x"], train=True).mean() * state.scale
    value, grads = jax.value_and_grad(loss)(state.params)
    return state.apply_gradients(grads=grads), {"loss": value}
params = {"params": {"Dense_0": {"kernel": np.ones((3, 2), np.float32), "bias": np.ones(2, np.float32)}}}
state = State.create(apply_fn=Net(2).apply, params=params, tx=optax.sgd(0.1), scale=1.0)
for epoch in range(6):
    state, metrics = update(state.replace(scale=0.5**epoch), {"x": np.ones((2, 3), np.float32)})
    print(float(metrics["loss"]))
