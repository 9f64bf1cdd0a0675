import dataclasses
import tensorflow as tf

@dataclasses.dataclass
class Base:
    lr: float = 0.1
class Tuned(Base):
    momentum = 0.9
@tf.function
def step(x, cfg):
    return x * cfg.lr
step(tf.ones(2), cfg=Tuned())  # expect: RT107
