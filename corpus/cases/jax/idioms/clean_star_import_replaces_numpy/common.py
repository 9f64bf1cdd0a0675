import jax.numpy as np
