import numpy as np
import tensorflow as tf

def to_host(x):
    return x.numpy() if hasattr(x, "numpy") else x
def static(x):
    value = tf.get_static_value(x)
    return None if value is None else np.asarray(value)
def relu(x):
    if isinstance(x, (np.ndarray, float)):
        return np.maximum(x, 0)
    return tf.nn.relu(x)
@tf.function
def step(x):
    static(x)
    return relu(to_host(x))
for i in range(6):
    step(tf.ones(2))
