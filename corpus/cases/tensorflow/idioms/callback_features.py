import keras
import numpy as np

class Probe(keras.callbacks.Callback):
    def on_epoch_end(self, epoch, logs=None):
        sub = keras.Model(self.model.inputs, self.model.layers[0].output)  # expect: RT202
        sub.predict(np.ones((2, 3)), verbose=0)
model = keras.Sequential([keras.Input((3,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(np.ones((2, 3)), np.ones(2), epochs=6, callbacks=[Probe()], verbose=0)
