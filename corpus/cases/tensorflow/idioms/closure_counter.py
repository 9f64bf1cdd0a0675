import tensorflow as tf

def make_stepper(fn):
    count = 0
    def step(x):
        nonlocal count
        count += 1
        return fn(x, count)  # expect: RT101
    return step
@tf.function
def debias(m, t):
    return m / (1 - 0.9 ** t)
step = make_stepper(debias)
outputs = [step(b) for b in tf.data.Dataset.from_tensor_slices(tf.ones([8, 2]))]
