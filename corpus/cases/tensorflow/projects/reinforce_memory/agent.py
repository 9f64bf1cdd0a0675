import numpy as np
import tensorflow as tf

class Agent:
    def __init__(self):
        self.memory = []
    def remember(self, *transition):
        self.memory.append(transition)
    @tf.function
    def update(self, states, rewards):
        return tf.reduce_sum(states) * tf.reduce_sum(rewards)
    def finish(self):
        states, rewards = map(np.array, zip(*self.memory))
        self.update(states, rewards)  # expect: RT102
        self.memory = []
