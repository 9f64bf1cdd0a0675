import tensorflow as tf

@tf.function
def mass(x, cut):
    return tf.reduce_mean(tf.cast(x < cut, tf.float32))
low, high = 0.0, 1.0
while high - low > 1e-3:
    if mass(tf.linspace(0.0, 1.0, 50), mid := (low + high) / 2) < 0.3:  # expect: RT101
        low = mid
    else:
        high = mid
