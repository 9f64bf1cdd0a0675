import numpy as np
import tensorflow as tf

@tf.function
def returns(rewards):
    return tf.cumsum(rewards, reverse=True)
rng = np.random.default_rng(0)
for episode in range(20):
    rewards = []
    while True:
        rewards.append(1.0)
        if rng.random() < 0.15:
            break
    returns(tf.constant(rewards))  # expect: RT102
