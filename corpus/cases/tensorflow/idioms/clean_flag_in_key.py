import tensorflow as tf

class Net:
    training = True
    @tf.function
    def _run(self, x, training):
        return x * (2.0 if self.training else 1.0)
    def run(self, x):
        return self._run(x, self.training)
net = Net()
for _ in range(4):
    net.training = True
    assert net.run(tf.ones([])) == 2
    net.training = False
    assert net.run(tf.ones([])) == 1
