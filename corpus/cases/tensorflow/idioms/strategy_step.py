import tensorflow as tf

strategy = tf.distribute.OneDeviceStrategy("/cpu:0")
@tf.compat.v1.function
def step(x, index):
    return x + index
for index, x in enumerate(tf.data.Dataset.from_tensor_slices(tf.ones(7)), start=1):
    strategy.run(step, args=(x,), kwargs={"index": index})  # expect: RT101
