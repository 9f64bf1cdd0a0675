import tensorflow as tf

class Net:
    def __init__(self):
        self.set_gain(1.0)
    def set_gain(self, gain):
        self.gain = gain
        self.run = tf.function(self._run)
    def _run(self, x):
        return x * self.gain
net = Net()
assert net.run(tf.ones([])) == 1
net.set_gain(2.0)
assert net.run(tf.ones([])) == 2
