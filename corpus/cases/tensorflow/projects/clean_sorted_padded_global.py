import random
import numpy as np
import tensorflow as tf

sentences = [[1] * n for n in range(1, 17)]
def pad(rows):
    width = max(map(len, rows))
    return [r + [0] * (width - len(r)) for r in rows]
@tf.function
def step(x):
    return tf.reduce_sum(x)
padded = pad(sentences)
for epoch in range(6):
    random.shuffle(sentences)
    step(np.array(pad(sentences)))
    for i in range(0, 16, 2):
        step(np.array(padded[i:i + 2]))
