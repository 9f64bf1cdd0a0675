"""Fit a model whose call takes a pair of inputs."""
import keras
import numpy as np


class Pair(keras.Model):
    def __init__(self):
        super().__init__()
        self.head = keras.layers.Dense(1)

    def call(self, inputs):
        left, right = inputs
        return self.head(left + right)


model = Pair()
model.compile("sgd", "mse")
model.fit((np.ones((4, 2)), np.ones((4, 2))), np.ones(4), verbose=0)
