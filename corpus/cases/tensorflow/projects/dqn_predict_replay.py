import collections
import random
import keras
import numpy as np

class Dqn:
    def __init__(self):
        self.model = self.build()
        self.memory = collections.deque(maxlen=50)
    def build(self):
        return keras.Sequential([keras.Input((2,)), keras.layers.Dense(2)])
    def q(self, state):
        return self.model.predict(np.reshape(state, [1, 2]), verbose=0)[0]  # expect: RT204
    def replay(self):
        return [r + self.q(s).max() for s, r in random.sample(self.memory, 8)]
agent = Dqn()
for t in range(10):
    agent.memory.append((np.ones(2), 1.0))
agent.replay()
