"""Halve the rate at a milestone read from the settings."""
import json

import tensorflow as tf

milestones = json.loads("[6]")


@tf.function
def descend(weights, rate):
    return weights * (1 - rate)


rate = 0.1
for epoch in range(12):
    if epoch in milestones:
        rate *= 0.5
    descend(tf.ones(2), rate)
