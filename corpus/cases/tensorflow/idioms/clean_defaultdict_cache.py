import collections
import tensorflow as tf

steps = collections.defaultdict(lambda: tf.function(lambda v: v * 2))
for _ in range(9):
    for split in ("train", "test"):
        steps[split](tf.ones(2))
