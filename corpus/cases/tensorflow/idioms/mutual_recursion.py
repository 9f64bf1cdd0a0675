import tensorflow as tf

@tf.function
def halve(n):
    if n > 1:
        return reduce(n // 2)
    return n
def reduce(n):
    return halve(n)  # expect: RT304
halve(tf.constant(8))
