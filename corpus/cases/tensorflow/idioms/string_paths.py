import tensorflow as tf

@tf.function
def extension(path):
    return tf.strings.split(path, ".")[-1]
files = tf.data.Dataset.from_tensor_slices([f"{i}.png" for i in range(7)])
for path in files.as_numpy_iterator():
    extension(path)  # expect: RT101
