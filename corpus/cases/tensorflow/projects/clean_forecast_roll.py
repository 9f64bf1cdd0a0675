import numpy as np
import tensorflow as tf

@tf.function
def forecast(window):
    return tf.reduce_mean(window)
def rollout(window, horizon):
    out = []
    for _ in range(horizon):
        y = forecast(window).numpy()
        out.append(y)
        window = np.append(window, y)
        window = np.delete(window, 0)
    return out
rollout(np.ones(8), 12)
