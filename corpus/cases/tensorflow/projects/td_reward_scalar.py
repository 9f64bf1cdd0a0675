import random
import numpy as np
import tensorflow as tf

class Env:
    def step(self, action):
        self.pos = getattr(self, "pos", 0.0) + random.uniform(0.1, 0.2)
        return np.array([self.pos]), -abs(self.pos - 2), self.pos > 2, {}
class Agent:
    @tf.function
    def learn(self, state, reward, done):
        return state * reward
def play(env, agent):
    done = False
    while not done:
        state, reward, done, _ = env.step(0)
        agent.learn(state, reward, done)  # expect: RT101
play(Env(), Agent())
