import numpy as np
import tensorflow as tf

@tf.function
def project(x):
    matrix = np.random.RandomState(0).randn(2, 2).astype("float32")
    return x @ matrix
for _ in range(6):
    project(tf.ones([1, 2]))
