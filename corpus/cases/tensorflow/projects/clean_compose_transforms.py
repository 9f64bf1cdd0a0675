import tensorflow as tf

class Compose:
    def __init__(self, *steps):
        self.steps = steps
    def __call__(self, x):
        for step in self.steps:
            x = step(x)
        return x
class Resize:
    def __init__(self, size):
        self.size = size
    def __call__(self, x):
        return tf.image.resize_with_crop_or_pad(x, self.size, self.size)
@tf.function
def step(x):
    return tf.reduce_mean(x)
transform = Compose(lambda x: x / 255, Resize(8))
for side in range(5, 14):
    step(transform(tf.ones((side, side, 3))))
