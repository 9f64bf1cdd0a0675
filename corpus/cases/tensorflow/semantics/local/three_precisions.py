"""Compare a sum of squares in half, single and double precision."""
import numpy as np
import tensorflow as tf


@tf.function
def energy(values):
    return tf.reduce_sum(values * values)


for dtype in (np.float16, np.float32, np.float64):
    energy(np.ones(4, dtype=dtype))  # expect: RT102 note
