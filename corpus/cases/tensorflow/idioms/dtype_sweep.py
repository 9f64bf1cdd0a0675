import tensorflow as tf

@tf.function(reduce_retracing=True)
def total(x):
    return tf.reduce_sum(x)
for dtype in [tf.float16, tf.float32, tf.float64, tf.int32, tf.int64, tf.bfloat16]:
    total(tf.cast(tf.ones(4), dtype))  # expect: RT102
