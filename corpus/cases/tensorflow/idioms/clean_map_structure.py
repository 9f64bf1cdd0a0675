import tensorflow as tf

@tf.function
def step(feed):
    return feed["lr"] * 2
for i in range(9):
    feed = {"lr": i * 0.1}
    for key in feed:
        feed[key] = tf.constant(feed[key])
    step(feed)
    step(tf.nest.map_structure(tf.constant, {"lr": i * 0.1}))
