import keras
import numpy as np

def set_trainable(model, flag):
    model.trainable = flag
    model.compile("sgd", "mse")  # expect: RT202
class Gan:
    def __init__(self):
        self.d = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    def train(self, steps):
        for step in range(steps):
            set_trainable(self.d, True)
            self.d.train_on_batch(np.ones((4, 2)), np.ones((4, 1)))
Gan().train(6)
