import tensorflow as tf

@tf.function
def update(params, step):
    return params * 0.9, step + 1
params, step = tf.ones(2), 0
for _ in range(12):
    params, step = update(params, step)
