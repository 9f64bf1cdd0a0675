import keras
import numpy as np

online = keras.Sequential([keras.Input((3,)), keras.layers.Dense(2)])
target = online
for step in range(12):
    if step % 2 == 0:
        target = keras.models.clone_model(online)  # expect: RT202
    target.predict_on_batch(np.ones((4, 3)))
