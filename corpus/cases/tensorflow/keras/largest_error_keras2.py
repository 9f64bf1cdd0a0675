"""Report the largest error during evaluation."""
import numpy as np
import tensorflow as tf
import tf_keras as keras


class Checked(keras.Sequential):
    def test_step(self, data):
        inputs, targets = data
        error = np.abs(self(inputs) - targets).max()  # expect: RT307
        return {"worst": error}


model = Checked([keras.layers.Dense(1)])
model.compile()
model.evaluate(tf.ones([4, 2]), tf.ones([4, 1]), verbose=0)
