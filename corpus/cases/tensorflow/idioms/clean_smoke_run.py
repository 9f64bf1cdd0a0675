import tensorflow as tf

@tf.function
def step(x, i):
    return x + i
for i, x in enumerate(tf.data.Dataset.from_tensor_slices(tf.ones(50))):
    step(x, i)
    if i >= 1:
        break
