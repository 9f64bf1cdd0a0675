import tensorflow as tf

weights = [tf.Variable(1.0) for _ in range(7)]
@tf.function
def decay(trainable):
    for w in trainable:
        w.assign(w * 0.9)
for depth in range(1, 8):
    decay(weights[-depth:])  # expect: RT103
