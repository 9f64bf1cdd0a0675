import random
import tensorflow as tf

class Loader:
    SIZES = [8, 12, 16, 20, 24, 28, 32]
    def __iter__(self):
        for i in range(30):
            self.size = random.choice(self.SIZES)
            yield self.load()
    def load(self):
        return tf.image.resize(tf.ones((2, 16, 16, 3)), (self.size, self.size))
@tf.function
def step(images):
    return tf.reduce_mean(images)
def train(loader):
    for images in loader:
        step(images)  # expect: RT102
train(Loader())
