import keras
import numpy as np

model = keras.Sequential([keras.Input((3,)), keras.layers.Dense(2)])
data = np.ones((24, 3))
for i in range(0, 24, 8):
    model.predict(data[i:i + 8], verbose=0)
