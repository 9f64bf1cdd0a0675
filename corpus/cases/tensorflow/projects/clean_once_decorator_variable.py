import tensorflow as tf

def once(method):
    def wrapper(self, *args):
        if method.__name__ not in self.done:
            self.done.add(method.__name__)
            method(self, *args)
    return wrapper
class Linear:
    def __init__(self):
        self.done = set()
    @once
    def initialize(self, x):
        self.w = tf.Variable(tf.ones((x.shape[-1], 2)))
    @tf.function
    def __call__(self, x):
        self.initialize(x)
        return x @ self.w
layer = Linear()
for i in range(6):
    layer(tf.ones((2, 3)))
