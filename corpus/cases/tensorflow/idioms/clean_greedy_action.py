import numpy as np
import tensorflow as tf

@tf.function
def transition(state, action):
    return state + action
for _ in range(20):
    action = int(np.argmax(np.random.rand(2)))
    transition(tf.ones(2), action)
