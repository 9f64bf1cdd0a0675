import tensorflow as tf

for x in tf.ones([6, 2]):
    with tf.GradientTape(persistent=True) as tape:
        tape.watch(x)
        y = x * x
    tape.jacobian(y, x, experimental_use_pfor=False)
