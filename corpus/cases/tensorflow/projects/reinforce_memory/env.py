import numpy as np

class Walk:
    def reset(self):
        return np.zeros(2)
    def step(self):
        return np.random.randn(2), 1.0, np.random.rand() < 0.05
