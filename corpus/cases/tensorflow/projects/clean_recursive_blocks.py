import tensorflow as tf

class Block:
    def __init__(self, inner=None):
        self.inner = inner
    def forward(self, x):
        if self.inner is None:
            return x * 2
        return x + self.inner.forward(x)
def unet(depth):
    return Block(unet(depth - 1) if depth else None)
net = unet(6)
@tf.function
def step(x):
    return net.forward(x)
for i in range(6):
    step(tf.ones(2))
