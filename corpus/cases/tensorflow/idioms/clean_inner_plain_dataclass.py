import dataclasses
import functools
import tensorflow as tf

@dataclasses.dataclass
class Config:
    lr: float = 0.1
def step(x, cfg):
    return x * cfg.lr
fast = tf.function(functools.partial(step, cfg=0), autograph=False)
cfg = Config()
bound = tf.function(lambda x: step(x, cfg))
for _ in range(7):
    bound(tf.ones(2))
