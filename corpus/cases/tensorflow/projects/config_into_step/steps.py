import tensorflow as tf

@tf.function
def train_step(x, optim):
    return x * optim.lr
