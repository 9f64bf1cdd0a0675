import tensorflow as tf

class Encoder:
    @tf.function
    def __call__(self, x):
        self.skips = []
        for _ in range(3):
            x = x * 2
            self.skips.append(x)
        return tf.add_n(self.skips)
encoder = Encoder()
for _ in range(6):
    assert encoder(tf.ones([])) == 14
