import numpy as np
import tensorflow as tf

def splits(n, k):
    size = n // (k + 1)
    for i in range(1, k + 1):
        yield np.arange(i * size), np.arange(i * size, (i + 1) * size)
class Forecaster:
    @tf.function
    def fit_step(self, x):
        return tf.reduce_mean(x)
    def fit(self, x):
        for _ in range(2):
            self.fit_step(x)  # expect: RT102
series, model = np.ones((80, 2)), Forecaster()
for train, test in splits(len(series), 7):
    model.fit(series[train])
