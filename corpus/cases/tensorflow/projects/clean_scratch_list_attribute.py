import tensorflow as tf

class Net(tf.Module):
    def __init__(self):
        self.taps = []
    def block(self, x):
        self.taps.append(x)
        return x * 2
    @tf.function
    def __call__(self, x):
        del self.taps[:]
        for _ in range(3):
            x = self.block(x)
        return x + tf.add_n(list(self.taps))
net = Net()
for i in range(6):
    net(tf.ones(2))
