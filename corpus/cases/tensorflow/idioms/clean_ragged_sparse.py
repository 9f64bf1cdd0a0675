import tensorflow as tf

@tf.function
def bag(x):
    return tf.reduce_sum(x, axis=1)
@tf.function
def degree(adj):
    return tf.sparse.reduce_sum(adj, 1)
for n in range(1, 9):
    bag(tf.ragged.constant([[1] * n, [2] * (n + 1)]))
    degree(tf.SparseTensor([[i, i] for i in range(n)], tf.ones([n]), [10, 10]))
