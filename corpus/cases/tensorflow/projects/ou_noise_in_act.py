import numpy as np
import tensorflow as tf

class Noise:
    def __init__(self, size):
        self.size = size
    def __call__(self):
        return np.random.normal(size=self.size).astype("float32")  # expect: RT303
class Ddpg:
    def __init__(self):
        self.noise = Noise(2)
    @tf.function
    def act(self, state):
        return tf.tanh(state) + self.noise()
agent = Ddpg()
for t in range(6):
    agent.act(tf.ones(2))
assert len({float(agent.act(tf.ones(2))[0]) for _ in range(5)}) == 1
