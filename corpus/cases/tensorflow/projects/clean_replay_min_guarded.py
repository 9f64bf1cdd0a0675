import collections
import random
import numpy as np
import tensorflow as tf

class Agent:
    def __init__(self):
        self.memory = collections.deque(maxlen=100)
        self.batch = 8
    def sample(self):
        return np.array(random.sample(self.memory, min(len(self.memory), self.batch)))
    @tf.function
    def update(self, s):
        return tf.reduce_mean(s)
    def observe(self, s):
        self.memory.append(s)
        if len(self.memory) < self.batch:
            return
        self.update(self.sample())
agent = Agent()
for t in range(25):
    agent.observe(np.ones(2))
