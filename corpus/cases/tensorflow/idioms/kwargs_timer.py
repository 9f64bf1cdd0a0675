import functools
import time
import tensorflow as tf

def timed(fn):
    @functools.wraps(fn)
    def inner(*args, **kwargs):
        start = time.time()
        try:
            return fn(*args, **kwargs)
        finally:
            print(time.time() - start)
    return inner
@timed
@tf.function
def blend(x, *, alpha=1.0):
    return x * alpha
for i in range(8):
    options = dict(alpha=i / 8)
    blend(tf.ones(3), **options)  # expect: RT101
