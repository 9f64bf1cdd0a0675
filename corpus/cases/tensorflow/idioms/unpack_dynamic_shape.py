import tensorflow as tf

@tf.function
def flatten(x):
    batch, height, width = tf.shape(x)  # expect: RT307
    return tf.reshape(x, [batch, height * width])
flatten(tf.ones([2, 3, 4]))
