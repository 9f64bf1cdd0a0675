import tensorflow as tf

class Accumulator:
    def reset(self, weights):
        self.sums = [tf.Variable(tf.zeros_like(w)) for w in weights]  # expect: RT301
class Trainer:
    def __init__(self):
        self.weights, self.acc = [tf.Variable([1.0])], Accumulator()
    @tf.function
    def step(self, x):
        self.acc.reset(self.weights)
        for total in self.acc.sums:
            total.assign_add(x)
trainer = Trainer()
trainer.step(tf.ones(1))
