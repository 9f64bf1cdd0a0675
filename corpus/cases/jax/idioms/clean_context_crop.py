import jax
import numpy as np

@jax.jit
def logits(tokens):
    return tokens.sum()
tokens = np.ones(4, np.int32)
for t in range(9):
    logits(tokens[-4:])
    tokens = np.append(tokens, np.int32(t))
