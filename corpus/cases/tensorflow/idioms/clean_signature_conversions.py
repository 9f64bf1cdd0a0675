import numpy as np
import tensorflow as tf

@tf.function(input_signature=[{"x": tf.TensorSpec([None, 2])}, tf.TensorSpec([]), tf.TensorSpec(None, tf.int32)])
def step(batch, lr, ids, name="step"):
    return batch["x"] * lr
for n in range(1, 8):
    step({"x": np.ones((n, 2))}, n, ids=list(range(n)), name="step")
