import functools
import tensorflow as tf

@functools.lru_cache(maxsize=None)
def stepper(lr):
    @tf.function  # expect: RT201
    def step(w):
        return w - lr * w
    return step
for epoch in range(8):
    stepper(0.1 * 0.9 ** epoch)(tf.ones(2))
