import tensorflow as tf

@tf.function
def step(x, lr):
    return x * lr
lr = 0.1
for epoch in range(30):
    if (epoch + 1) % 15 == 0:
        lr /= 10
    step(tf.ones(2), lr)
