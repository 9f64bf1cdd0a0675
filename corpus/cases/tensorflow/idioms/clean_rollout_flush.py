import numpy as np
import tensorflow as tf

@tf.function
def update(states):
    return tf.reduce_mean(states)
states = []
for t in range(40):
    states.append(np.ones(3))
    if len(states) == 5:
        update(np.stack(states))
        states.clear()
