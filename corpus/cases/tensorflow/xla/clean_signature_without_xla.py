"""Score each prefix of a sequence."""
import tensorflow as tf


@tf.function(input_signature=[tf.TensorSpec([None])], jit_compile=False)
def score(prefix):
    return tf.reduce_sum(prefix * prefix)


sequence = tf.ones([8])
for length in range(1, 9):
    score(sequence[:length])
