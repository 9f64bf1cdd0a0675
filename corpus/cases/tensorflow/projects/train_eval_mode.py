import tensorflow as tf

class Net:
    def __init__(self):
        self.training = True
    def train(self, mode=True):
        self.training = mode
    def eval(self):
        self.train(False)
    def forward(self, x):
        return tf.nn.dropout(x, 0.5) if self.training else x  # expect: RT302
net = Net()
forward = tf.function(net.forward)
for epoch in range(3):
    net.train()
    forward(tf.ones(4))
    net.eval()
    forward(tf.ones(4))
assert float(forward(tf.ones(4))[0]) != 1.0
