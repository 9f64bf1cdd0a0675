import tensorflow as tf

heads = {"a": 2.0, "b": 2.0}
@tf.function
def merge(parts):
    return tf.constant(list(parts))
for _ in range(7):
    merge(heads.values())  # expect: RT104
