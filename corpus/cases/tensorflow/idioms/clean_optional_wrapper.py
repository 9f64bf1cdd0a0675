import dataclasses
import tensorflow as tf

@dataclasses.dataclass
class Settings:
    graph: bool = False
def maybe_trace(enabled):
    return tf.function if enabled else (lambda fn: fn)
@maybe_trace(Settings().graph)
def step(x, i):
    return x.numpy() * i
for i in range(8):
    step(tf.ones(2), i)
