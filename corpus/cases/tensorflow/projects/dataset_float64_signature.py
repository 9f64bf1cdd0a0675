import numpy as np
import tensorflow as tf

def load():
    x = np.random.rand(16, 3)
    return tf.data.Dataset.from_tensor_slices(x).shuffle(16).batch(4)
class Trainer:
    @tf.function(input_signature=[tf.TensorSpec([None, 3], tf.float32)])
    def step(self, x):
        return tf.reduce_sum(x)
    def fit(self, data):
        for x in data:
            self.step(x)  # expect: RT306
Trainer().fit(load())
