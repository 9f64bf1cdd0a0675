import os
os.environ["KERAS_BACKEND"] = "jax"
import keras
import numpy as np
class Clip(keras.Model):
    def call(self, x):
        if keras.ops.max(x) > 1:  # expect: RT307
            return x / 2
        return x
Clip().predict(np.ones((2, 3), np.float32), verbose=0)
