"""Turn and flatten a square matrix over and over."""
import tensorflow as tf


@tf.function
def total(matrix):
    return tf.reduce_sum(matrix)


side = 2 * 2
matrix = tf.ones([side, side])
for _ in range(8):
    matrix = tf.reshape(tf.transpose(matrix), [-1, side])
    total(matrix)
