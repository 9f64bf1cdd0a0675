import keras
import numpy as np

from metrics import dice
def build(metrics):
    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    model.compile(optimizer="sgd", loss="mse", metrics=metrics)
    return model
build([dice]).fit(np.ones((4, 2)), np.ones((4, 1)), verbose=0)
