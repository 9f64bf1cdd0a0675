import tensorflow as tf

class Trainer:
    def __init__(self):
        self._step, self.lr = None, 0.1
    def set_lr(self, lr):
        self.lr, self._step = lr, None
    def step(self, x):
        if self._step is None:
            self._step = tf.function(lambda v: v * self.lr)  # expect: RT201
        return self._step(x)
trainer = Trainer()
for epoch in range(10):
    trainer.set_lr(0.1 / (1 + epoch))
    for i in range(2):
        trainer.step(tf.ones(2))
