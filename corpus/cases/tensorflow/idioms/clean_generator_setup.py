import tensorflow as tf

def stream(batches):
    fn = tf.function(lambda v: v * 2)
    for batch in batches:
        yield fn(batch)
outputs = stream(tf.ones([9, 2]))
for _ in range(9):
    next(outputs)
