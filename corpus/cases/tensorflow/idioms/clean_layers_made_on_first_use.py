"""Each module makes its layers the first time that it asks for them."""
import os

import tensorflow as tf


class Lazy(tf.Module):
    def get(self, name, make, *arguments):
        if not hasattr(self, "parts"):
            self.parts = {}
        if name not in self.parts:
            self.parts[name] = make(*arguments)
        return self.parts[name]


class Head(Lazy):
    def __call__(self, x):
        return self.get("out", tf.keras.layers.Dense, 2)(x)


class Net(Lazy):
    def __init__(self, suffix):
        super().__init__()
        self.suffix = suffix

    @tf.function
    def __call__(self, x):
        return self.get(f"head{self.suffix}", Head)(x)


net = Net(os.environ.get("SUFFIX"))
for _ in range(3):
    net(tf.ones((1, 3)))
