from functools import partial
import jax
import optax
import numpy as np

@partial(jax.jit, static_argnames="tx")
def apply(params, grads, tx):
    updates, _ = tx.update(grads, tx.init(params))
    return optax.apply_updates(params, updates)
def run_epoch(params):
    return apply(params, params, optax.sgd(0.1))  # expect: RT104
w = np.ones(3, np.float32)
for _ in range(6):
    w = run_epoch(w)
