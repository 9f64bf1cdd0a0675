import numpy as np
import tensorflow as tf

@tf.function
def tagger(ids, mask):
    return tf.reduce_sum(ids * mask)
def features(tokens, size):
    ids, mask = list(tokens), [1] * len(tokens)
    for _ in range(size - len(tokens)):
        ids.append(0)
        mask.append(0)
    return np.array(ids), np.array(mask)
for n in range(2, 10):
    tagger(*features(list(range(n)), 12))
