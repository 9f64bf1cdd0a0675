import random
import tensorflow as tf

AUGMENTS = [tf.negative, tf.square, tf.identity]
class Pipeline:
    def augment(self, x):
        return random.choice(AUGMENTS)(x)  # expect: RT303
    def build(self):
        return tf.data.Dataset.from_tensors(2.0).repeat(20).map(self.augment)
assert len({float(v) for v in Pipeline().build()}) == 1
