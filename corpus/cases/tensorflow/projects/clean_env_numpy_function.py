import numpy as np
import tensorflow as tf

class Env:
    def __init__(self):
        self.t, self.log = 0, []
    def step(self, a):
        self.t += 1
        self.log.append(a.item())
        return np.float32(np.random.rand())
def wrap(fn):
    return lambda *args: tf.numpy_function(fn, args, tf.float32)
env = Env()
env_step = wrap(env.step)
@tf.function
def collect(a):
    return env_step(a)
for i in range(6):
    collect(tf.constant(i))
