import contextlib
import tensorflow as tf

class Sampler:
    def __init__(self):
        self.temperature = 1.0
    @contextlib.contextmanager
    def cooled(self, value):
        old, self.temperature = self.temperature, value
        try:
            yield
        finally:
            self.temperature = old
    def scale(self, x):
        return x / self.temperature
    @tf.function
    def step(self, x):
        return self.scale(x)
sampler = Sampler()
for epoch in range(6):
    sampler.step(tf.ones(2))
    with sampler.cooled(0.1):
        sampler.scale(tf.ones(2))
