import functools
import tensorflow as tf

class Wgan:
    def critic(self, x, training):
        return x * 2
    @tf.function
    def penalty(self, f, x):
        return tf.reduce_sum(f(x))
    def d_step(self, x):
        return self.penalty(functools.partial(self.critic, training=True), x)  # expect: RT104
    def train(self, data):
        for x in data:
            self.d_step(x)
Wgan().train(tf.data.Dataset.from_tensor_slices(tf.ones((16, 2))).batch(2))
