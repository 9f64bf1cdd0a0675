"""Pool sentences of different lengths with XLA."""
import tensorflow as tf


@tf.function(reduce_retracing=True, jit_compile=True)
def pool(words):
    return tf.reduce_max(words, axis=1)


sentences = tf.data.Dataset.range(1, 15).map(lambda length: tf.ones([length]))
for batch in sentences.padded_batch(2):
    pool(batch)  # expect: RT102
