import tensorflow as tf

@tf.function
def total(losses):
    return tf.add_n(list(losses.values()))
losses = {}
for step in range(9):
    for name in ("style", "content", "tv", "edge", "colour", "depth"):
        losses[name] = tf.ones([]) * step
    total(losses)
