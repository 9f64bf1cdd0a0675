import tensorflow as tf

class Engine:
    def __init__(self):
        self.state = "new"
    def setup(self):
        self.fn = tf.function(lambda x: x * 2)
        self.state = "ready"
    def __call__(self, x):
        if self.state != "ready":
            self.setup()
        return self.fn(x)
engine = Engine()
for i in range(10):
    engine(tf.ones(2))
