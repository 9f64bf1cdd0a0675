import numpy as np
import tensorflow as tf

@tf.function
def fit(x):
    return tf.reduce_mean(x, 0)
def cross_validate(x):
    scores = []
    for i in range(len(x)):
        keep = np.arange(len(x)) != i
        scores.append(fit(x[keep]))
    return scores
cross_validate(np.ones((10, 2)))
