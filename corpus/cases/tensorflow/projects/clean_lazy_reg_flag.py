import tensorflow as tf

class Gan:
    def __init__(self):
        self.steps = 0
    @tf.function
    def d_step(self, x, penalty, phase):
        return x * 2 if penalty else x
    def step(self, x):
        self.steps += 1
        self.d_step(x, int(self.steps % 4 == 0), "warm" if self.steps < 10 else "main")
gan = Gan()
for i in range(40):
    gan.step(tf.ones(2))
