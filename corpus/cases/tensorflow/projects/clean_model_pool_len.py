import keras
import numpy as np

POOL = []
def acquire():
    if len(POOL) == 0:
        POOL.append(keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)]))
    return POOL[0]
def handle(rows):
    return acquire().predict_on_batch(rows)
for request in range(8):
    handle(np.ones((4, 2)))
