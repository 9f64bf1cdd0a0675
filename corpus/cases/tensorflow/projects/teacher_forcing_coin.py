import random
import tensorflow as tf

class Seq2Seq:
    def __init__(self, ratio):
        self.ratio = ratio
    def choose(self, truth, guess):
        return truth if random.random() < self.ratio else guess  # expect: RT303
    @tf.function
    def step(self, target):
        token = target[0]
        for t in range(1, 4):
            token = self.choose(target[t], token * 2)
        return token
model = Seq2Seq(0.5)
for i in range(6):
    model.step(tf.ones(4))
assert len({float(model.step(tf.ones(4))) for _ in range(30)}) == 1
