"""Compare each pick with the one before it."""
import tensorflow as tf


@tf.function(input_signature=[tf.TensorSpec([2]), tf.TensorSpec([2])])
def gap(a, b):
    return tf.norm(a - b)


previous = None
for count in range(6):
    pick = tf.random.normal([2])
    if count > 0:
        gap(pick, previous)
    previous = pick
