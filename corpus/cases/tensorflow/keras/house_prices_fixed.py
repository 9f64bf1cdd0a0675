"""Price every house in a listing."""
import keras
import numpy as np

model = keras.Sequential([keras.Input([3]), keras.layers.Dense(1)])
houses = np.ones((8, 3), np.float32)

prices = []
for house in houses:
    prices.append(model(house.reshape(1, -1)))
