import tensorflow as tf

def rate(epoch, milestones=(10, 20), base=0.1):
    passed = sum(epoch >= m for m in milestones)
    return base * 0.1 ** passed
class Trainer:
    @tf.function
    def step(self, x, lr):
        return x * lr
    def fit(self, epochs):
        for epoch in range(epochs):
            self.step(tf.ones(2), rate(epoch))
Trainer().fit(30)
