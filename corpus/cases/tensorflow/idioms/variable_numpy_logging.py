import tensorflow as tf

class Trainer:
    def __init__(self):
        self.step = tf.Variable(0)
    def describe(self):
        return f"step {self.step.numpy()}"  # expect: RT307
    @tf.function
    def train(self):
        self.step.assign_add(1)
        tf.print(self.describe())
Trainer.instance = Trainer()
Trainer.instance.train()
