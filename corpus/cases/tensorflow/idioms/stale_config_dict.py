import tensorflow as tf

config = {"weight": 1.0}
@tf.function
def penalty(x):
    return x * config["weight"]
first = penalty(tf.ones([]))
config.update(weight=0.0)  # expect: RT302
assert penalty(tf.ones([])) == first
