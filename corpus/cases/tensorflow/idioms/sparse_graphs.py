import tensorflow as tf

@tf.function
def degree(adj):
    return tf.sparse.reduce_sum(adj, 1)
for nodes in (3, 5, 8, 13, 21, 34):
    degree(tf.sparse.eye(nodes))  # expect: RT102
