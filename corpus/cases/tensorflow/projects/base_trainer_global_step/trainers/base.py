import collections
import tensorflow as tf

class Base:
    def __init__(self, eager=False):
        self.state = collections.Counter()
        if not eager:
            self.train_step = tf.function(self.train_step)
    def fit(self, data, epochs):
        for _ in range(epochs):
            for batch in data:
                self.state["step"] += 1
                self.train_step(batch, self.state["step"])  # expect: RT101
