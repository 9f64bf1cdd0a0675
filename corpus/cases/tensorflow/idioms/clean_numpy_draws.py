import keras
import numpy as np
import tensorflow as tf

@tf.function
def shift(x, k):
    return x + tf.cast(k, x.dtype)
rng = np.random.default_rng(0)
schedule = keras.optimizers.schedules.CosineDecay(0.1, 10)
for i in range(8):
    shift(tf.ones(2), rng.integers(100))
    shift(tf.ones(2), np.random.choice([1, 2, 3, 4, 5, 6, 7]))
    shift(tf.ones(2), round(np.interp(i, [0, 8], [0, 1]), 2))
    shift(tf.ones(2), schedule(i))
    shift(tf.ones(2), schedule(i).numpy() * i)
