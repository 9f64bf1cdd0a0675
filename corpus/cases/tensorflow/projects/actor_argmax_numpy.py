import keras
import numpy as np
import tensorflow as tf

class Policy:
    def __init__(self):
        self.net = keras.Sequential([keras.Input((2,)), keras.layers.Dense(3)])
    def greedy(self, state):
        return np.argmax(self.net(state)[0])  # expect: RT307
class Agent:
    def __init__(self, policy):
        self.policy = policy
    @tf.function
    def act(self, state):
        return self.policy.greedy(state[None])
agent = Agent(Policy())
agent.act(tf.ones(2))
