import functools
import keras
import tensorflow as tf

class Scale(keras.layers.Layer):
    made = []
    def compute(self, x):
        return x * 2
    def call(self, x):
        @functools.wraps(self.compute)  # expect: RT203
        def guarded(v):
            return self.compute(v)
        return guarded(x)
layer = Scale()
for _ in range(6):
    assert layer(tf.ones(2)).shape == (2,)
