import itertools
import tensorflow as tf

@tf.function
def step(x, task):
    return x + task
tasks = itertools.cycle([0, 1])
for _ in range(20):
    step(tf.ones(2), next(tasks))
