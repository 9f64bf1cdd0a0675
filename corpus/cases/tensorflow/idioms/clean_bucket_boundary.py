import tensorflow as tf

ds = tf.data.Dataset.range(1, 17).map(lambda n: tf.range(n))
ds = ds.bucket_by_sequence_length(lambda x: tf.shape(x)[0], [9, 17], [2, 2, 2], pad_to_bucket_boundary=True)
@tf.function
def step(x):
    return tf.reduce_sum(x)
for batch in ds:
    step(batch)
