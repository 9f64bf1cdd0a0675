import numpy as np
import tensorflow as tf

class Schedule:
    def __init__(self):
        self.value = np.float32(1.0)
    def step(self):
        self.value *= 0.9
        return self.value
@tf.function
def gumbel(x, tau):
    return tf.nn.softmax(x / tau)
schedule = Schedule()
for epoch in range(12):
    gumbel(tf.ones(3), schedule.step())
