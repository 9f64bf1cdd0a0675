import tensorflow as tf

class Meter:
    def __init__(self):
        self.total = tf.Variable(0.0)
    def __iadd__(self, value):
        self.total.assign_add(value)
        return self
    def append(self, value):
        self.total.assign_add(value)
class Trainer:
    def __init__(self):
        self.losses, self.seen = Meter(), Meter()
    @tf.function
    def step(self, x):
        self.losses.append(tf.reduce_sum(x))
        self.seen += 1.0
trainer = Trainer()
for i in range(6):
    trainer.step(tf.ones(2))
