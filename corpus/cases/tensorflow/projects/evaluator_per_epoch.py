import tensorflow as tf

class Evaluator:
    def __init__(self, w):
        self.forward = tf.function(lambda x: x * w)  # expect: RT201
    def run(self, data):
        return [self.forward(x) for x in data]
class Trainer:
    def __init__(self):
        self.w, self.hooks = tf.Variable(1.0), [self.validate]
    def validate(self):
        Evaluator(self.w).run([tf.ones(2)])
    def fit(self):
        for epoch in range(8):
            for hook in self.hooks:
                hook()
Trainer().fit()
