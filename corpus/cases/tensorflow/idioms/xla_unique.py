import tensorflow as tf

@tf.function(jit_compile=True, input_signature=[tf.TensorSpec([None], tf.float32)])
def norm(x):
    return tf.reduce_sum(x * x)
scores = tf.range(10.0)
for cut in tf.range(7.0):
    norm(tf.boolean_mask(scores, scores > cut))  # expect: RT102
