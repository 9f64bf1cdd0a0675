import itertools
import numpy as np
import tensorflow as tf

@tf.function
def mix(a, b, lam):
    return lam * a + (1 - lam) * b
for _ in itertools.repeat(None, 7):
    lam = np.random.beta(0.4, 0.4)
    mix(tf.ones(2), tf.zeros(2), max(lam, 1 - lam))  # expect: RT101
