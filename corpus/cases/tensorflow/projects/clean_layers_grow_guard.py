import keras
import tensorflow as tf

class Mlp(tf.Module):
    def __init__(self, sizes):
        self.sizes, self.stack = sizes, []
    @tf.function
    def __call__(self, x):
        for i, size in enumerate(self.sizes):
            if len(self.stack) <= i:
                self.stack.append(keras.layers.Dense(size))
            x = self.stack[i](x)
        return x
net = Mlp((3, 2))
for i in range(6):
    net(tf.ones((2, 3)))
