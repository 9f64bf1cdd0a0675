import numpy as np
import tensorflow as tf

class Geometry:
    def __init__(self, backend):
        self.xp = tf if backend == "tf" else np
    def norm(self, x):
        return self.xp.sqrt(x * x)
host, device = Geometry("numpy"), Geometry("tf")
@tf.function
def step(x):
    return device.norm(x)
for i in range(6):
    step(tf.constant(host.norm(np.ones(2))))
