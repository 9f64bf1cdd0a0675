import numpy as np
import tensorflow as tf

class Loader:
    def __init__(self, x, size):
        self.x, self.size = x, size
    def __iter__(self):
        start = 0
        while start < len(self.x):
            end = min(start + self.size, len(self.x))
            yield self.x[start:end]
            start = end
@tf.function
def step(x):
    return tf.reduce_mean(x)
for epoch in range(3):
    for batch in Loader(np.ones((70, 3)), 8):
        step(batch)
