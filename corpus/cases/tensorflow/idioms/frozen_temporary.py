import dataclasses
import tensorflow as tf

@dataclasses.dataclass(frozen=True)
class Sampling:
    temperature: float = 0.7
@tf.function
def sample(logits, options):
    return logits / options.temperature
def reply(logits):
    return sample(logits, Sampling())  # expect: RT104
for _ in range(7):
    reply(tf.ones(3))
