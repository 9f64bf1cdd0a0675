import types
import tensorflow as tf

@tf.function
def step(x, context):
    return x * context["hp"].lr
hp = types.SimpleNamespace(lr=0.1)
step(tf.ones(2), {"hp": hp})  # expect: RT107
