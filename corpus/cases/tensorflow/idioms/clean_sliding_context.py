import tensorflow as tf

@tf.function
def next_token(context):
    return tf.reduce_max(context, axis=1, keepdims=True)
tokens = tf.ones([1, 6])
for _ in range(10):
    tokens = tf.concat([tokens, next_token(tokens[:, -6:])], axis=1)
