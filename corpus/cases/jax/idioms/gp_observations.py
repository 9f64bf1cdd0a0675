import jax
import numpy as np

posterior = jax.jit(lambda X: (X @ X.T).sum())
X = np.zeros((1, 2), np.float32)
for trial in range(7):
    X = np.vstack([X, np.ones((1, 2), np.float32)])
    posterior(X)  # expect: RT102
