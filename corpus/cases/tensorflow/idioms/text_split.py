import collections
import numpy as np
import tensorflow as tf

VOCAB = collections.defaultdict(lambda: 1)
LINES = ["a", "a b", "a b c", "a b c d", "a b c d e", "a b c d e f"]
def encode(line):
    return np.array([[VOCAB[w] for w in line.lower().split()]])
@tf.function
def embed(ids):
    return tf.one_hot(ids, 4)
for line in LINES:
    embed(encode(line))  # expect: RT102
