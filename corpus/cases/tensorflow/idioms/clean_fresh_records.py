import numpy as np
import tensorflow as tf

from typing import NamedTuple
class Batch(NamedTuple):
    x: tf.Tensor
    weight: np.float32
class Masked(tf.experimental.ExtensionType):
    values: tf.Tensor
@tf.function
def step(batch, masked, it):
    return batch.x * batch.weight + masked.values + next(it)
ds = tf.data.Dataset.from_tensor_slices(tf.ones(4))
for i in range(8):
    step(Batch(tf.ones(2), np.float32(i)), Masked(tf.ones(2)), iter(ds))
