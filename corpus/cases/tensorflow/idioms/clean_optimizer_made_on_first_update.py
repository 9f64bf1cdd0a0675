"""The optimizer is chosen and made once, inside a graph branch."""
import os

import tensorflow as tf


class Learner(tf.Module):
    def __init__(self):
        self.weight = tf.Variable(1.0)

    def make_optimizer(self):
        if os.environ.get("OPTIMIZER") == "rmsprop":
            return tf.keras.optimizers.RMSprop()
        return tf.keras.optimizers.Adam()

    def update(self, gradient):
        if getattr(self, "optimizer", None) is None:
            self.optimizer = self.make_optimizer()
        self.optimizer.apply_gradients([(gradient, self.weight)])
        return tf.constant(True)

    @tf.function
    def step(self, x, training):
        return tf.cond(training, lambda: self.update(x), lambda: tf.constant(False))


learner = Learner()
for _ in range(6):
    learner.step(tf.constant(0.5), tf.constant(True))
