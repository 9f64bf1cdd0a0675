import collections
import numpy as np
import tensorflow as tf

Batch = collections.namedtuple("Batch", "obs beta")
class Prioritized:
    def __init__(self):
        self.beta = 0.4
    def sample(self):
        self.beta = min(1.0, self.beta + 0.01)
        return Batch(np.ones((4, 2)), self.beta)
class Agent:
    def __init__(self, memory):
        self.memory = memory
        self._learn = tf.function(self._learn_impl)
    def _learn_impl(self, obs, beta):
        return obs ** beta
    def learn(self):
        return self._learn(*self.memory.sample())  # expect: RT101
agent = Agent(Prioritized())
for t in range(10):
    agent.learn()
