import tensorflow as tf

class Annealer:
    def __init__(self, target, name):
        self.target, self.name = target, name
    def update(self, epoch):
        setattr(self.target, self.name, epoch / 10)
class Vae:
    beta = 0.0
    @tf.function
    def step(self, x):
        return x * self.beta  # expect: RT302
vae = Vae()
annealer = Annealer(vae, "beta")
for epoch in range(8):
    annealer.update(epoch)
    vae.step(tf.ones(2))
assert vae.beta > 0 and float(vae.step(tf.ones(2))[0]) == 0.0
