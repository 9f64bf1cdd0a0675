import tensorflow as tf

ds = tf.data.Dataset.range(1, 15).map(lambda n: tf.range(n + 4)).map(lambda x: x[:4]).padded_batch(2)
@tf.function
def step(x):
    return tf.reduce_sum(x)
for batch in ds:
    step(batch)
