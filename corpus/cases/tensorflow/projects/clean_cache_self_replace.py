import tensorflow as tf

class Runner:
    def forward(self, x):
        return x + 1
    def run(self, x):
        self.run = tf.function(self.forward)
        return self.run(x)
def evaluate(runner):
    for i in range(10):
        runner.run(tf.ones(2))
evaluate(Runner())
