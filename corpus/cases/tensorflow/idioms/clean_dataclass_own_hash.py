import dataclasses
import tensorflow as tf

@dataclasses.dataclass
class Config:
    lr: float = 0.1
    def __hash__(self):
        return hash(self.lr)
@dataclasses.dataclass
class Batch:
    x: tf.Tensor
    def __tf_flatten__(self):
        return (), (self.x,)
    @classmethod
    def __tf_unflatten__(cls, meta, parts):
        return cls(*parts)
@tf.function
def step(batch, cfg):
    return batch.x * cfg.lr
cfg = Config()
for _ in range(7):
    step(Batch(tf.ones(2)), cfg)
