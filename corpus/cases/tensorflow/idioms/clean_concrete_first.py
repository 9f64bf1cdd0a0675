import tensorflow as tf

@tf.function
def total(x):
    return tf.reduce_sum(x)
total.get_concrete_function(tf.TensorSpec([None]))
for n in range(1, 9):
    total(tf.ones([n]))
