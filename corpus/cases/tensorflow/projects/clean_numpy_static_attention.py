import math
import numpy as np
import tensorflow as tf

def positions(length, depth):
    angle = np.arange(length)[:, None] / np.power(100, np.arange(depth)[None] / depth)
    return tf.constant(np.sin(angle), tf.float32)
@tf.function
def attend(x):
    _, length, depth = x.get_shape().as_list()
    x = x / math.sqrt(depth) + positions(length, depth)
    flat = int(np.prod(x.shape[1:]))
    assert x.shape.rank == 3 and x.dtype.is_floating
    return tf.reshape(x, (-1, flat)) * np.log(len(x)) * max(depth, 2)
for i in range(6):
    attend(tf.ones((2, 4, 6)))
