import tensorflow as tf

@tf.function
def log_graph(x, step):
    return x + step
@tf.function
def train(x, phase):
    return x * phase
for step in range(40):
    if step == 0:
        log_graph(tf.ones(2), step)
    train(tf.ones(2), step % 2)
    train(tf.ones(2), int(step > 10))
    train(tf.ones(2), step // 20)
