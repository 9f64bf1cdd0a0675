import keras
import numpy as np
import tensorflow as tf

class Probe(keras.callbacks.Callback):
    def on_train_begin(self, logs=None):
        self.sub = keras.Model(self.model.inputs, self.model.layers[0].output)
    def on_epoch_end(self, epoch, logs=None):
        self.sub.predict(np.ones((epoch + 2, 3)), verbose=0)
        if epoch == 3:
            tf.function(lambda: tf.ones(2))()
model = keras.Sequential([keras.Input((3,)), keras.layers.Dense(1)])
model.compile("sgd", "mse")
model.fit(np.ones((2, 3)), np.ones(2), epochs=6, callbacks=[Probe()], verbose=0)
