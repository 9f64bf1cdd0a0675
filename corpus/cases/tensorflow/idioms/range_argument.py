import tensorflow as tf

@tf.function
def pick(x, rows):
    return tf.gather(x, list(rows))
for start in range(0, 14, 2):
    pick(tf.ones(20), range(start, start + 2))  # expect: RT101
