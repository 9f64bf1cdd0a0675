import tensorflow as tf

class Scheduler:
    def __init__(self, groups):
        self.groups = groups
    def step(self):
        for group in self.groups:
            group["lr"] *= 0.9
class Trainer:
    def __init__(self):
        self.groups = [{"lr": 0.1}]
        self.scheduler = Scheduler(self.groups)
    @tf.function
    def step(self, x, lr):
        return x * lr
    def fit(self):
        for epoch in range(10):
            self.step(tf.ones(2), self.groups[0]["lr"])  # expect: RT101
            self.scheduler.step()
Trainer().fit()
