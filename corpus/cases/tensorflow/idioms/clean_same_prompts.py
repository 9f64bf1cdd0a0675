"""Score the same prompts after each step."""
import textwrap

import numpy as np
import tensorflow as tf


@tf.function
def score(ids):
    return tf.reduce_sum(ids)


for step in range(8):
    lines = textwrap.wrap("the quick brown fox jumps over the lazy dog", 12)
    width = max(len(line) for line in lines)
    score(np.zeros(width, np.float32))
