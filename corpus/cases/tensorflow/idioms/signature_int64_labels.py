import tensorflow as tf

@tf.function(input_signature=[tf.TensorSpec([None], tf.int32)])
def count(labels):
    return tf.math.bincount(labels)
count(tf.argmax(tf.ones([4, 3]), axis=1))  # expect: RT306
