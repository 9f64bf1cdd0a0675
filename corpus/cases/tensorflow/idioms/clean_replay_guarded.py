import random
import numpy as np
import tensorflow as tf

class Replay:
    def __init__(self):
        self.items = []
    def __len__(self):
        return len(self.items)
    def sample(self, n):
        s, r = map(np.array, zip(*random.sample(self.items, min(n, len(self)))))
        return s, r
@tf.function
def learn(s, r):
    return tf.reduce_sum(s) + tf.reduce_sum(r)
memory = Replay()
for t in range(20):
    memory.items.append((np.ones(3), 1.0))
    if len(memory) < 8:
        continue
    learn(*memory.sample(8))
