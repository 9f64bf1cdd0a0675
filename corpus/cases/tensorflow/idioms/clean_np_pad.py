import numpy as np
import tensorflow as tf

@tf.function
def energy(wave):
    return tf.reduce_sum(wave ** 2)
for n in range(3, 12):
    wave = np.ones(n, np.float32)
    energy(np.pad(wave, (0, 16 - len(wave))))
    t = tf.ones([n])
    energy(tf.pad(t, [[0, 16 - tf.shape(t)[0]]]))
