import numpy as np
import tensorflow as tf

@tf.function
def fit(x):
    return tf.reduce_sum(x)
data = np.ones(40)
for fold in range(8):
    fit(np.concatenate([data[:fold * 5], data[(fold + 1) * 5:]]))
