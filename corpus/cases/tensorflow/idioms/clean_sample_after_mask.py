import numpy as np
import tensorflow as tf

@tf.function
def step(x):
    return tf.reduce_sum(x)
scores = np.arange(20.0)
for cut in range(9):
    kept = scores[scores > cut]
    step(kept[np.random.choice(len(kept), 4)])
