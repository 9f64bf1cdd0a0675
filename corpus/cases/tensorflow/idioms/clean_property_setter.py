import tensorflow as tf

class Annealer:
    def __init__(self):
        self._beta = tf.Variable(0.0)
    @property
    def beta(self):
        return self._beta
    @beta.setter
    def beta(self, value):
        self._beta.assign(value)
    @tf.function
    def loss(self, kl):
        return self.beta * kl
a = Annealer()
for epoch in range(10):
    a.beta = epoch / 10
    a.loss(tf.ones(2))
