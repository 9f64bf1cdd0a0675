import tensorflow as tf

class Trainer:
    def __init__(self, cfg):
        self.cfg = cfg
    @tf.function
    def step(self, x):
        return x * self.weight / self.batch
    def epoch(self, data):
        self.weight = self.cfg["weight"]
        for x in data:
            self.batch = x.shape[0]
            self.step(x)
trainer = Trainer({"weight": 0.5})
for e in range(6):
    trainer.epoch(tf.data.Dataset.from_tensor_slices(tf.ones((8, 2))).batch(4, drop_remainder=True))
