import tensorflow as tf

class Base:
    def prepare(self, step):
        return step
    @tf.function
    def update(self, step):
        return step + 1
    def fit(self):
        for step in range(9):
            self.update(self.prepare(step))
class Converts:
    def prepare(self, step):
        return tf.constant(super().prepare(step))
class Trainer(Converts, Base):
    pass
Trainer().fit()
