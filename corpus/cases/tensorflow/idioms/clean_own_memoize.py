import tensorflow as tf

def memoize(fn):
    seen = {}
    def inner(*args):
        if args not in seen:
            seen[args] = fn(*args)
        return seen[args]
    return inner
@memoize
def kernel(power):
    return tf.function(lambda x: x ** power)
for _ in range(9):
    kernel(2)(tf.ones(2))
