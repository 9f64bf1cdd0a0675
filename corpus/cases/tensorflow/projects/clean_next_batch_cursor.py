import numpy as np
import tensorflow as tf

class Data:
    def __init__(self):
        self.x = np.ones((64, 2))
        self.cursor = 0
    def next_batch(self, n):
        start = self.cursor
        self.cursor += n
        if self.cursor > len(self.x):
            np.random.shuffle(self.x)
            start, self.cursor = 0, n
        end = self.cursor
        return self.x[start:end]
@tf.function
def step(x):
    return tf.reduce_mean(x)
data = Data()
for it in range(30):
    step(data.next_batch(8))
