import itertools
import tensorflow as tf

@tf.function
def preview(x, i):
    return x + i
for i in itertools.islice(itertools.count(), 3):
    preview(tf.ones(2), i)
