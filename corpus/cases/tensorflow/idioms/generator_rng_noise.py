import numpy as np
import tensorflow as tf

rng = np.random.default_rng(0)
@tf.function
def latent():
    return tf.constant(rng.standard_normal(3))  # expect: RT303
assert len({float(latent()[0]) for _ in range(5)}) == 1
