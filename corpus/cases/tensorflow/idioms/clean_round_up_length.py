import math
import tensorflow as tf

@tf.function(jit_compile=True)
def encode(x):
    return x * 2
for n in range(1, 30):
    encode(tf.zeros([math.ceil(n / 16) * 16]))
