import tensorflow as tf

DEBUG = True
tf.config.run_functions_eagerly(DEBUG)
@tf.function
def step(x, i):
    return x.numpy() * i
for i in range(8):
    step(tf.ones(2), i)
