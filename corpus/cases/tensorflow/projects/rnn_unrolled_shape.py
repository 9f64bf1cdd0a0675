import tensorflow as tf

class Rnn:
    def cell(self, h, x):
        return h + x
    def encode(self, x):
        h = x[:, 0]
        for t in range(x.shape[1]):  # expect: RT305
            h = self.cell(h, x[:, t])
        return h
class Trainer:
    def __init__(self, length):
        self.net, self.batch = Rnn(), tf.ones((2, length))
    @tf.function
    def step(self, x):
        return self.net.encode(x)
trainer = Trainer(300)
trainer.step(trainer.batch)
assert len(trainer.step.get_concrete_function(trainer.batch).graph.get_operations()) > 300
