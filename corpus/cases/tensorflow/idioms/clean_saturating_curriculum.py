import tensorflow as tf

@tf.function
def step(x, level):
    return x * level
level = 0
for epoch in range(30):
    if epoch in (10, 20):
        level += 1
    step(tf.ones(2), level)
