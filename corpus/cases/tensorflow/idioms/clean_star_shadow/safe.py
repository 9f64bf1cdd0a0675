import tensorflow as tf

import slow
def scale(x, k):
    return slow.scale(x, tf.cast(k, x.dtype))
