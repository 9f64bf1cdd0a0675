"""Check the input once, on the first trace."""
import sys

import tensorflow as tf


def make_step(compiled):
    unchecked = True

    def step(x):
        nonlocal unchecked
        if unchecked:
            x.shape.assert_has_rank(1)
            unchecked = False
        return x + 1

    return tf.function(step) if compiled else step


step = make_step(len(sys.argv) < 5)
for _ in range(6):
    step(tf.ones(2))
