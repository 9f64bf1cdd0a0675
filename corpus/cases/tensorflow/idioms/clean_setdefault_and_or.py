import tensorflow as tf

CACHE = {}
def double(x):
    return x * 2
class Net:
    fn = None
    def run(self, x):
        self.fn = self.fn or tf.function(lambda v: v + 1)
        return self.fn(x)
net = Net()
for _ in range(7):
    CACHE.setdefault("double", tf.function(double))(net.run(tf.ones(2)))
