"""Try several learning rates without building graphs."""
import keras
import numpy as np

model = keras.Sequential([keras.Input([2]), keras.layers.Dense(1)])
for rate in [0.1, 0.05, 0.02, 0.01, 0.005, 0.001]:
    model.compile(optimizer=keras.optimizers.SGD(rate), loss="mse", run_eagerly=True)
    model.fit(np.ones((2, 2)), np.ones((2, 1)), verbose=0)
