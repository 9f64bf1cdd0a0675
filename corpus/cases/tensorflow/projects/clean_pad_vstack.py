import numpy as np
import tensorflow as tf

@tf.function
def infer(batch):
    return batch * 2
def serve(rows, size=16):
    n = rows.shape[0]
    if n < size:
        rows = np.vstack([rows, np.repeat(rows[-1:], size - n, axis=0)])
    return infer(rows)[:n]
for waiting in range(1, 10):
    serve(np.ones((waiting, 3)))
