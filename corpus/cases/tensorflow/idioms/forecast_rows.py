import keras
import numpy as np

model = keras.Sequential([keras.Input((3,)), keras.layers.Dense(1)])
history = [1.0, 2.0, 3.0]
for _ in range(8):
    window = np.array(history[-3:])[np.newaxis]
    history.append(model.predict(window, verbose=0)[0, 0])  # expect: RT204
