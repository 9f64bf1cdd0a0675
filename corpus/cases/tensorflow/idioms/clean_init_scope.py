import tensorflow as tf

class Lookup:
    table = tf.Variable([1.0, 2.0])
    @tf.function
    def __call__(self, x):
        with tf.init_scope():
            size = self.table.numpy().size
        return x * size
lookup = Lookup()
lookup(tf.ones(2))
