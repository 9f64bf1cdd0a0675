import tensorflow as tf

@tf.function
def noise(n):
    return tf.random.normal([n, 2])
for batch in tf.data.Dataset.from_tensor_slices(tf.ones([30, 2])).batch(4):
    noise(len(batch))
    noise(int(tf.shape(batch)[0]))
