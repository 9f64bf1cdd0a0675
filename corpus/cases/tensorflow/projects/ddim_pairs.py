import tensorflow as tf

class Diffusion:
    def __init__(self, steps):
        self.times = list(reversed(range(0, 100, 100 // steps)))
    @tf.function
    def denoise(self, x, t, previous):
        return x * (previous + 1) / (t + 1)
    def sample(self, x):
        for t, previous in zip(self.times[:-1], self.times[1:]):
            x = self.denoise(x, t, previous)  # expect: RT101
        return x
Diffusion(10).sample(tf.ones(2))
