import tensorflow as tf

ds = tf.data.Dataset.range(1, 15).map(lambda n: tf.range(n))
ds = ds.bucket_by_sequence_length(lambda x: tf.shape(x)[0], [5, 10], [2, 2, 2]).prefetch(1)
@tf.function
def step(x):
    return tf.reduce_sum(x)
it = iter(ds)
while (batch := next(it, None)) is not None:
    step(batch)  # expect: RT102
