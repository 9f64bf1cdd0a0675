import tensorflow as tf

@tf.function
def scale(x, k):
    return x * k
