import keras
import numpy as np
import tensorflow as tf

@tf.function
def report(loss):
    return tf.math.log(loss + 1.0)
model = keras.Sequential([keras.Input((3,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
hook = keras.callbacks.LambdaCallback(on_epoch_end=lambda epoch, logs: report(logs["loss"]))  # expect: RT101
model.fit(np.ones((2, 3)), np.ones(2), epochs=7, callbacks=[hook], verbose=0)
