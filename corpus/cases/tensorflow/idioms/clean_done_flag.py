import tensorflow as tf

@tf.function
def target(q, done):
    return q * (1 - done)
for t in range(20):
    target(tf.ones(2), float(t % 5 == 4))
