"""A library helper whose `while` becomes a graph loop under its callers' traces."""
import pickle

import tensorflow as tf


def shrink(values, threshold):
    @tf.function
    def attempt(tries):
        return values / tf.cast(tries + 1, tf.float32)

    tries = 0
    result = attempt(tries)
    while threshold > 0 and tf.norm(tf.abs(result)) > threshold:
        tries += 1
        result = attempt(tries)
    return result


traced = tf.function(globals()[pickle.loads(pickle.dumps("shrink"))])
traced(tf.constant([30.0, 40.0]), tf.constant(1.0))
