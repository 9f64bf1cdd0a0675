import tensorflow as tf

from specs import specs_for
class Learner:
    def __init__(self, width):
        options = dict(input_signature=specs_for(width))
        self.update = tf.function(**options)(self.update)
    def update(self, x, step):
        return tf.reduce_sum(x) * step
