import random
import tensorflow as tf

@tf.function
def rotate(x, k):
    return tf.image.rot90(x, k)
for _ in range(20):
    rotate(tf.ones([2, 2, 1]), random.randint(0, 3))
