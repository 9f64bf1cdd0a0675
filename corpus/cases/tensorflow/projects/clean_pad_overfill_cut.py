import numpy as np
import tensorflow as tf

MAX = 10
def fit(ids):
    return (ids + [0] * MAX)[:MAX]
@tf.function
def next_token(ids):
    return tf.reduce_sum(ids) % 7
tokens = [1]
for _ in range(8):
    tokens.append(int(next_token(np.array(fit(tokens)))))
