import tensorflow as tf

class Trainer:
    def __init__(self, cfg):
        self.cfg = cfg
    @tf.function
    def step(self, x, beta):
        return x * beta
    def fit(self):
        for epoch in range(self.cfg.epochs):
            beta = epoch / 10 if self.cfg.anneal else self.cfg.beta
            self.step(tf.ones(2), beta)
