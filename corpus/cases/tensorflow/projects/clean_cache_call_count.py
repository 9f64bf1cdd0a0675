import tensorflow as tf

class Learner:
    def __init__(self):
        self.updates = 0
    def update(self, x):
        self.updates += 1
        if self.updates == 1:
            self.fn = tf.function(lambda v: v * 2)
        return self.fn(x)
learner = Learner()
while learner.updates < 10:
    learner.update(tf.ones(2))
