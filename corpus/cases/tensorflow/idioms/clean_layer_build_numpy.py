import math
import keras
import numpy as np
import tensorflow as tf

class Positions(keras.layers.Layer):
    def build(self, shape):
        self.table = tf.Variable(np.random.randn(shape[-1]).astype("float32"))
        self.proj = keras.layers.Dense(2)
    def call(self, x):
        depth = x.shape[-1]
        _, width = x.shape
        return self.proj(x + self.table) / math.sqrt(depth) * np.prod(x.shape[1:]).item() / max(width, 1)
model = keras.Sequential([keras.Input((3,)), Positions()])
model.predict(np.ones((4, 3)), verbose=0)
