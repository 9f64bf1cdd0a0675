"""Compare a sum of squares across number types."""
import tensorflow as tf


@tf.function(reduce_retracing=True)
def energy(values):
    return tf.reduce_sum(values * values)


signal = tf.ones([4])
for dtype in [tf.float16, tf.bfloat16, tf.float32, tf.float64, tf.int32, tf.int64]:
    energy(tf.cast(tf.cast(signal, dtype), tf.float64))
