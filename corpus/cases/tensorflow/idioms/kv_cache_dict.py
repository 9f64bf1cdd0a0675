import tensorflow as tf

@tf.function
def decode(x, cache):
    return x, {"k": tf.concat([cache["k"], x], 1)}
x, cache = tf.ones([1, 1]), {"k": tf.zeros([1, 0])}
for _ in range(7):
    x, cache = decode(x, cache)  # expect: RT102
