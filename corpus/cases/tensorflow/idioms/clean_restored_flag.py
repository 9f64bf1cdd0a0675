import tensorflow as tf

class Net:
    scale = 1.0
    @tf.function
    def fast(self, x):
        return x * self.scale
    def slow(self, x):
        return x * self.scale
net = Net()
assert net.fast(tf.ones([])) == 1
old = net.scale
net.scale = 3.0
assert net.slow(tf.ones([])) == 3
net.scale = old
assert net.fast(tf.ones([])) == 1
