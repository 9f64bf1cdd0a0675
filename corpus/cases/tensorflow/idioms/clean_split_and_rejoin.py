"""A cellular automaton splits its channels, updates some, and joins them again."""
import pickle

import tensorflow as tf

update = tf.keras.layers.Dense(3)


@tf.function
def step(x):
    gray, state = tf.split(x, [1, 3], -1)
    fires = tf.random.uniform(tf.shape(x[:, :, :1])) <= 0.5
    state += update(x) * tf.cast(fires & (gray > 0.1), tf.float32)
    return tf.concat([gray, state], -1)


def run(x):
    for _ in range(8):
        x = step(x)


run(tf.convert_to_tensor(pickle.loads(pickle.dumps([[[0.5] * 4] * 2]))))
