"""Feed flags from a generator, which the dataset converts, to a function with a signature."""
import numpy as np
import tensorflow as tf


def flags():
    for _ in range(6):
        yield np.ones(3)


@tf.function(input_signature=[tf.TensorSpec([None], tf.int32)])
def count(raised):
    return tf.reduce_sum(raised)


for raised in tf.data.Dataset.from_generator(flags, output_signature=tf.TensorSpec([3], tf.int32)):
    count(raised)
