import keras
import tensorflow as tf

@tf.function
def step(ids):
    return tf.reduce_sum(ids)
corpus = [list(range(1, n)) for n in range(2, 16)]
for start in range(0, len(corpus), 2):
    batch = keras.utils.pad_sequences(corpus[start:start + 2], padding="post")
    step(batch)  # expect: RT102
