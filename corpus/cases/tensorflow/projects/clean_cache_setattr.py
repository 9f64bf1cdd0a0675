import tensorflow as tf

class Trainer:
    def train_step(self, x):
        return x * 2
    def test_step(self, x):
        return x
    def graph(self, mode):
        slot = f"_{mode}_graph"
        if not hasattr(self, slot):
            setattr(self, slot, tf.function(getattr(self, mode + "_step")))
        return getattr(self, slot)
trainer = Trainer()
for epoch in range(8):
    for mode in ("train", "test"):
        trainer.graph(mode)(tf.ones(2))
