import collections
import tensorflow as tf

@tf.function
def policy(frames):
    return tf.add_n(frames)
frames = collections.deque([tf.zeros(2)] * 4, maxlen=4)
window = [tf.zeros(2)] * 4
for t in range(12):
    frames.append(tf.ones(2))
    policy(list(frames))
    window.append(tf.ones(2))
    window.pop(0)
    policy(window)
