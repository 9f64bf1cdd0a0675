import tensorflow as tf

import contextlib
@tf.function(input_signature=[tf.TensorSpec([], tf.int32)])
def double(n):
    return n * 2
with contextlib.suppress(TypeError):
    double(1.5)
try:
    double(tf.constant(1.5))
except (TypeError, ValueError):
    pass
