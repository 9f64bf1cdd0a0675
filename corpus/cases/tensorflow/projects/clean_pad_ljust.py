import numpy as np
import tensorflow as tf

@tf.function
def classify(chars):
    return tf.reduce_max(chars)
def encode(name):
    return np.array([ord(c) for c in name.ljust(16)[:16]])
name = ""
for letter in "abcdefgh":
    name += letter
    classify(encode(name))
