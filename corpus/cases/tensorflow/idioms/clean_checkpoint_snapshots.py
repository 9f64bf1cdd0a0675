import keras
import numpy as np

online = keras.Sequential([keras.Input((3,)), keras.layers.Dense(2)])
for step in range(7):
    snapshot = keras.models.clone_model(online)
    snapshot.compile("sgd", "mse")
    online.set_weights(snapshot.get_weights())
    snapshot(np.ones((4, 3)))
    online.predict_on_batch(np.ones((4, 3)))
