import jax
import jax.numpy as jnp
import numpy as np

@jax.jit
def score(tokens, length):
    return jnp.where(jnp.arange(tokens.shape[0]) < length, tokens, 0).sum()
tokens = [1]
for t in range(9):
    tokens.append(t)
    score(np.array(tokens + [0] * (16 - len(tokens))), len(tokens))
    score(np.pad(np.array(tokens), (0, 16 - len(tokens))), len(tokens))
