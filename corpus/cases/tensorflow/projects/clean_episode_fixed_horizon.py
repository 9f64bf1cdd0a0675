import numpy as np
import tensorflow as tf

class Env:
    def reset(self):
        self.t = 0
        return np.zeros(2)
    def step(self, a):
        self.t += 1
        return np.ones(2), 1.0, self.t >= 10
@tf.function
def update(states):
    return tf.reduce_mean(states)
env = Env()
for episode in range(8):
    s, done, states = env.reset(), False, []
    while not done:
        states.append(s)
        s, r, done = env.step(0)
    update(np.array(states))
