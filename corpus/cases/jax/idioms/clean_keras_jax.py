import os
os.environ["KERAS_BACKEND"] = "jax"
import jax
import keras
import numpy as np
layer = keras.layers.Rescaling(0.5)
@jax.jit
def forward(x, step):
    return keras.ops.sum(layer(x)) * step
for step in range(7):
    forward(np.ones((2, 3), np.float32), step)
