import dataclasses
import tensorflow as tf

@dataclasses.dataclass
class Step:
    index: int
    def __post_init__(self):
        self.index = tf.constant(self.index)
@tf.function
def run(i):
    return i + 1
for i in range(9):
    run(Step(i).index)
