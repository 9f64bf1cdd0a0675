"""Show, with a context manager of our own, that a signature rejects a matrix."""
import contextlib

import tensorflow as tf


@contextlib.contextmanager
def rejected(error_class):
    try:
        yield
    except error_class as error:
        print("rejected:", error)


@tf.function(input_signature=[tf.TensorSpec([None])])
def total(values):
    return tf.reduce_sum(values)


with rejected(TypeError):
    total(tf.ones([2, 2]))
