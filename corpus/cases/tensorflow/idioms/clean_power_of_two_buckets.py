import numpy as np
import tensorflow as tf

@tf.function
def attend(x):
    return tf.nn.softmax(x)
def bucket(n):
    for size in (8, 16, 32):
        if n <= size:
            return size
    raise ValueError(n)
for n in range(1, 30):
    buffer = np.zeros(bucket(n), np.float32)
    buffer[:n] = 1
    attend(buffer)
