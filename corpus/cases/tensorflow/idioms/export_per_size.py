import tensorflow as tf

@tf.function
def head(x, k):
    return tf.math.top_k(x, k).values
signatures = {f"top{k}": head.get_concrete_function(tf.TensorSpec([9]), k) for k in range(1, 8)}  # expect: RT101
