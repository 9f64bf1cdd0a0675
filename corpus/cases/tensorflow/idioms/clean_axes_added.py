"""Add as many axes as a tensor lacks, while its values change."""
import tensorflow as tf


@tf.function
def total(values):
    return tf.reduce_sum(values)


for _ in range(6):
    noise = tf.random.normal([2, 3])
    padding = tf.ones([3 - tf.rank(noise)], tf.int32)
    total(tf.reshape(noise, tf.concat([tf.shape(noise), padding], 0)))
