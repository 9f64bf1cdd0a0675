import numpy as np
import tensorflow as tf

class Trainer:
    def __init__(self, cfg):
        self.cfg, self.seen = cfg, 0
    def alpha(self):
        return float(np.clip(self.seen / (self.cfg.steps * self.cfg.batch), 0, 1))
    @tf.function
    def g_step(self, z, alpha):
        return z * alpha
    def run(self):
        while self.seen < self.cfg.steps * self.cfg.batch:
            self.g_step(tf.ones((self.cfg.batch, 2)), self.alpha())  # expect: RT101
            self.seen += self.cfg.batch
