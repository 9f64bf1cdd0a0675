"""One pass over each named test set."""
import json

import tensorflow as tf


@tf.function
def test_step(x, name):
    return x + 1 if name != "plain" else x


test_sets = {"plain": [1.0, 2.0]}
for level in range(json.loads("1")):
    test_sets[f"noisy_{level}"] = [1.5, 2.5]
for number, (name, values) in enumerate(test_sets.items()):
    for value in values:
        test_step(tf.constant(value), name)
