import numpy as np
import tensorflow as tf

@tf.function
def evaluate(x):
    return tf.reduce_mean(x)
def folds(x, k):
    size = len(x) // k
    for i in range(k):
        yield np.concatenate([x[:i * size], x[(i + 1) * size:]]), x[i * size:(i + 1) * size]
for train, valid in folds(np.ones((60, 2)), 6):
    evaluate(train)
    evaluate(valid)
