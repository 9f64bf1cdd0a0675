import tensorflow as tf

WEIGHTS = tf.constant([1.0, 2.0])
def summary(x):
    if tf.executing_eagerly():
        return x.numpy()
    return x
def maybe(x):
    return x.numpy() if hasattr(x, "numpy") else x
@tf.function
def step(x):
    if tf.reduce_sum(x) > 0 and len(x) > 1:
        x = x * float(x[0])
    return summary(x) + maybe(x) * WEIGHTS.numpy().max()
for _ in range(6):
    step(tf.ones(2))
