import tensorflow as tf

@tf.function
def reward(x, bonus):
    return x + bonus
def as_input(value):
    match value:
        case int() | float():
            return tf.constant(value, tf.float32)
        case _:
            return value
for i in range(8):
    reward(tf.ones(2), as_input(i))
