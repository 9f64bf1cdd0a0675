import tensorflow as tf

def sensitivities(batches):
    for x in batches:
        with tf.GradientTape() as tape:
            tape.watch(x)
            y = x * x
        yield tape.batch_jacobian(y, x)  # expect: RT201
results = list(sensitivities(tf.ones([6, 2, 2])))
