import numpy as np
import tensorflow as tf

@tf.function
def smooth(x):
    return tf.reduce_mean(x)
history = [0.0] * 5
for t in range(15):
    history.append(float(t))
    if len(history) > 5:
        del history[0]
    smooth(np.array(history))
