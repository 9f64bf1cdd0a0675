import numpy as np
import tensorflow as tf

@tf.function
def decode(token, state):
    return tf.nn.log_softmax(tf.range(5.0) + state), state + tf.cast(token[0], tf.float32)
def search(width, steps):
    beams = [([1], 0.0, tf.zeros(5))]
    for _ in range(steps):
        found = []
        for seq, score, state in beams:
            logp, new = decode(tf.constant(seq[-1:]), state)
            for k in np.argsort(logp.numpy())[-width:]:
                found.append((seq + [int(k)], score + float(logp[k]), new))
        beams = sorted(found, key=lambda b: -b[1])[:width]
    return beams
search(2, 8)
