import keras
import tensorflow as tf

@tf.function
def evaluate(y, p, loss_fn):
    return loss_fn(y, p)
for _ in range(7):
    evaluate(tf.ones(3), tf.ones(3), keras.losses.Huber())  # expect: RT104
