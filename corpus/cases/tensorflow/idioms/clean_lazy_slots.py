import keras
import tensorflow as tf

class Ema(tf.Module):
    def __init__(self):
        self.slots = {}
        self.ready = False
    def _setup(self):
        self.count = tf.Variable(0)
        self.ready = True
    @tf.function
    def update(self, x):
        if not self.ready:
            self._setup()
        if "m" not in self.slots:
            self.slots["m"] = tf.Variable(tf.zeros(2))
        self.count.assign_add(1)
        return self.slots["m"].assign_add(keras.layers.ReLU()(x))
ema = Ema()
for _ in range(6):
    ema.update(tf.ones(2))
