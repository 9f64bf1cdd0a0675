"""One name holds the signature of each function in turn."""
import tensorflow as tf

vector = tf.TensorSpec([None], tf.float32)

signature = [vector]


@tf.function(input_signature=signature)
def double(x):
    return 2 * x


signature = [vector, vector]


@tf.function(input_signature=signature)
def add(x, y):
    return x + y


add(double(tf.ones(2)), tf.ones(2))
