import tensorflow as tf

total = tf.Variable(0.0)


def accumulator():
    return tf.Variable(0.0)


@tf.function
def add(x):
    with tf.variable_creator_scope(lambda make, **options: total):
        return accumulator().assign_add(x)


for _ in range(6):
    add(tf.constant(1.0))
