import numpy as np
import tensorflow as tf

@tf.function
def embed(x):
    return x * 2
data = np.ones((53, 2))
for start in range(0, len(data), 5):
    end = min(start + 5, len(data))
    embed(data[start:end])
for chunk in np.array_split(data, 9):
    embed(chunk)
