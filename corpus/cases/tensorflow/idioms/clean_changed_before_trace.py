import tensorflow as tf

class Loss:
    def __init__(self):
        self.scale = 1.0
        self.calls = 0
    @tf.function
    def __call__(self, x):
        return x * self.scale
loss = Loss()
for factor in (2, 3, 4):
    loss.scale *= factor
for _ in range(6):
    assert loss(tf.ones([])) == 24
    loss.calls += 1
loss.scale = 1.0
