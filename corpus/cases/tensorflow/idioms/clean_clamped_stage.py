import tensorflow as tf

@tf.function
def step(x, stage):
    return x * stage
for epoch in range(30):
    step(tf.ones(2), min(epoch, 2))
