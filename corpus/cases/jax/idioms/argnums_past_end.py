import jax

def loss(params, batch):
    return (params * batch).sum()
fast = jax.jit(loss, static_argnums=(2,))  # expect: RT306
