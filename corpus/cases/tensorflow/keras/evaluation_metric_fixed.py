"""Report the absolute error during evaluation."""
import keras
import numpy as np
import tensorflow as tf


class Regressor(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = keras.layers.Dense(1)
        self.error = keras.metrics.MeanAbsoluteError()

    def call(self, inputs):
        return self.dense(inputs)

    def test_step(self, data):
        inputs, targets = data
        self.error.update_state(targets, self(inputs))
        return {"error": self.error.result()}


model = Regressor()
model.compile(optimizer="sgd", loss="mse")
model.evaluate(np.ones((8, 2), np.float32), np.ones((8, 1), np.float32), batch_size=2, verbose=0)
