import numpy as np
import tensorflow as tf

@tf.function
def encode(ids):
    return tf.one_hot(ids, 20)
for n in range(1, 10):
    ids = list(range(n))
    while len(ids) < 12:
        ids.append(0)
    encode(np.asarray(ids))
