import tensorflow as tf

@tf.function
def mask(x, width):
    return x[width:]
