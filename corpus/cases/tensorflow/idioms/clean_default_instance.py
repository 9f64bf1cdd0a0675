import dataclasses
import tensorflow as tf

@dataclasses.dataclass(frozen=True)
class Sampling:
    temperature: float = 0.7
@tf.function
def sample(logits, options, act):
    return act(logits / options.temperature)
def reply(logits, options=Sampling(), act=lambda v: v):
    return sample(logits, options, act)
for _ in range(7):
    reply(tf.ones(3))
