import tensorflow as tf

class Normalizer:
    @staticmethod
    @tf.function
    def apply(x):
        return x / tf.norm(x)
for x in tf.ones([7, 3]):
    n = Normalizer()
    n.apply(x)
