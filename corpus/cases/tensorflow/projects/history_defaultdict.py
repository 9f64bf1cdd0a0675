import collections
import tensorflow as tf

class History:
    def __init__(self):
        self.values = collections.defaultdict(list)
    def log(self, **metrics):
        for name, value in metrics.items():
            self.values[name].append(value)  # expect: RT303
class Trainer:
    def __init__(self):
        self.history = History()
    @tf.function
    def step(self, x):
        self.history.log(loss=tf.reduce_sum(x))
trainer = Trainer()
for i in range(6):
    trainer.step(tf.ones(2))
assert len(trainer.history.values["loss"]) == 1
