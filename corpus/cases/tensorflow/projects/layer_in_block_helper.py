import keras
import tensorflow as tf

def residual(x, width):
    return x + keras.layers.Dense(width)(x)  # expect: RT301
class Generator(tf.Module):
    def __call__(self, z):
        return residual(z, 2)
class Gan:
    def __init__(self, generator):
        self.generator = generator
    @tf.function
    def sample(self, z):
        return self.generator(z)
gan = Gan(Generator())
gan.sample(tf.ones((2, 2)))
