import jax
import optax
import numpy as np
from flax.training import train_state

def predict(p, x):
    return x @ p["w"]
@jax.jit
def update(state, x):
    grads = jax.grad(lambda p: state.apply_fn(p, x).sum())(state.params)
    return state.apply_gradients(grads=grads)
state = train_state.TrainState.create(apply_fn=predict, params={"w": np.ones(3, np.float32)}, tx=optax.sgd(0.1))
for epoch in range(6):
    state = state.replace(tx=optax.sgd(0.1 * 0.5**epoch))
    state = update(state, np.ones((2, 3), np.float32))  # expect: RT104
