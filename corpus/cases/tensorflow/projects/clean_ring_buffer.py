import numpy as np
import tensorflow as tf

class Ring:
    def __init__(self, cap):
        self.obs = np.zeros((cap, 3), np.float32)
        self.ptr, self.size, self.cap = 0, 0, cap
    def store(self, o):
        self.obs[self.ptr] = o
        self.ptr = (self.ptr + 1) % self.cap
        self.size = min(self.size + 1, self.cap)
    def sample(self, n):
        idx = np.random.choice(self.size, n)
        return dict(obs=self.obs[:self.size][idx])
@tf.function
def learn(batch):
    return tf.reduce_mean(batch["obs"])
ring = Ring(16)
for t in range(30):
    ring.store(np.ones(3))
    learn(ring.sample(4))
