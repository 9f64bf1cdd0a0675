import numpy as np
import tensorflow as tf

def sentences():
    for n in range(1, 17):
        yield np.ones(n, np.int32)
data = tf.data.Dataset.from_generator(sentences, output_signature=tf.TensorSpec([None], tf.int32)).padded_batch(2)
class Trainer:
    def fit(self, data):
        step = tf.function(self.step)
        step.get_concrete_function(data.element_spec)
        for batch in data:
            step(batch)
    def step(self, x):
        return tf.reduce_sum(x)
Trainer().fit(data)
