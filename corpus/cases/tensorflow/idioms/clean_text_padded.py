import tensorflow as tf

LINES = ["a", "a b", "a b c", "a b c d", "a b c d e", "a b c d e f"]
def encode(line, size=5):
    ids = [len(w) for w in line.split()][:size]
    ids += [0] * (size - len(ids))
    return tf.constant([ids])
@tf.function
def embed(ids):
    return tf.one_hot(ids, 4)
for line in LINES:
    embed(encode(line))
