import random
import numpy as np
import tensorflow as tf

@tf.py_function(Tout=tf.float32)
def jitter(x):
    return x.numpy() + np.random.rand()
def host(x):
    return np.float32(np.mean(x) + random.random())
ds = tf.data.Dataset.from_tensors(1.0).repeat(6).map(jitter)
ds = ds.map(lambda x: tf.numpy_function(host, [x], tf.float32))
assert len({float(v) for v in ds}) > 1
