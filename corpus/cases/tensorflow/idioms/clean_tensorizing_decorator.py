import functools
import tensorflow as tf

def tensor_args(fn):
    @functools.wraps(fn)
    def inner(*args, **kwargs):
        args = [tf.convert_to_tensor(a, tf.float32) for a in args]
        kwargs = {k: tf.convert_to_tensor(v, tf.float32) for k, v in kwargs.items()}
        return fn(*args, **kwargs)
    return inner
@tensor_args
@tf.function
def blend(x, alpha):
    return x * alpha
for i in range(8):
    blend(i, alpha=i / 8)
