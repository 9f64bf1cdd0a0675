import tensorflow as tf

@tf.function
def step(feed):
    return feed["x"] * feed["lr"]
def prepare(feed):
    for key, value in feed.items():
        if not tf.is_tensor(value):
            feed[key] = tf.constant(value, tf.float32)
    return feed
for epoch in range(10):
    step(prepare({"x": tf.ones(2), "lr": 0.1 / (epoch + 1)}))
