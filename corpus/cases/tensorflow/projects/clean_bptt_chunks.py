import numpy as np
import tensorflow as tf

def get_batch(source, i, bptt):
    n = min(bptt, len(source) - 1 - i)
    return source[i:i + n], source[i + 1:i + 1 + n]
@tf.function
def step(x, y):
    return tf.reduce_sum(x - y)
corpus = np.arange(200).reshape(100, 2)
for i in range(0, len(corpus) - 1, 8):
    x, y = get_batch(corpus, i, 8)
    step(x, y)
