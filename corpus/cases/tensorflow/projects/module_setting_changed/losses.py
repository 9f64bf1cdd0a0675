import tensorflow as tf

import settings
@tf.function
def total(x):
    return x + settings.NOISE  # expect: RT302
