import math
import numpy as np
import tensorflow as tf

def cosine(total):
    for t in range(total):
        yield 0.5 * (1 + np.cos(math.pi * t / total))
@tf.function
def sgd(w, lr):
    return w - tf.cast(lr, w.dtype) * w
for _, lr in zip(range(9), cosine(20)):
    sgd(tf.ones(2), lr)
