import numpy as np
import tensorflow as tf

@tf.function
def vad(frame):
    return tf.reduce_max(frame)
class Stream:
    def __init__(self):
        self.pending = np.zeros(0)
    def feed(self, packet):
        self.pending = np.concatenate([self.pending, packet])
        while len(self.pending) >= 16:
            frame, self.pending = self.pending[:16], self.pending[16:]
            vad(frame)
stream = Stream()
for i in range(12):
    stream.feed(np.ones(np.random.randint(5, 30)))
