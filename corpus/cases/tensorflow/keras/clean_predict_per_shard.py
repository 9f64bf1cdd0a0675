"""Score a large table one shard at a time."""
import keras
import numpy as np

model = keras.Sequential([keras.Input([3]), keras.layers.Dense(1)])
for shard in np.ones((6, 200, 3), np.float32):
    model.predict(shard, verbose=0)
