import keras
import numpy as np

class Gate(keras.layers.Layer):
    def __init__(self):
        super().__init__()
        self.gain = 1.0
    def call(self, x):
        return x * self.gain
gate = Gate()
class Anneal(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        gate.gain *= 0.5  # expect: RT302
model = keras.Sequential([keras.Input((1,)), keras.layers.Dense(1, trainable=False), gate])
model.compile("sgd", "mse")
losses = model.fit(np.ones((2, 1)), np.ones(2), epochs=3, callbacks=[Anneal()], verbose=0).history["loss"]
assert losses[0] == losses[-1]
