import tensorflow as tf

class Ema:
    def __init__(self, weights):
        self.weights, self.shadow = weights, {}
    @tf.function
    def update(self):
        for i, w in enumerate(self.weights):
            if i not in self.shadow:
                self.shadow[i] = tf.Variable(tf.zeros(w.shape))
            self.shadow[i].assign(0.9 * self.shadow[i] + 0.1 * w)
ema = Ema([tf.Variable([1.0]), tf.Variable([2.0])])
for step in range(8):
    ema.update()
