"""A step returns its running average, and the caller keeps it under the variable's name."""
import tensorflow as tf


def train():
    average = tf.Variable(0.0)

    @tf.function
    def step(x):
        average.assign(0.5 * average + 0.5 * x)
        return x, average

    for _ in range(6):
        _, average = step(tf.constant(1.0))
    assert average > 0.98


train()
