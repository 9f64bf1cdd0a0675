import tensorflow as tf

@tf.function
def apply(grads):
    return tf.add_n(grads)
class Accumulator:
    def __init__(self, every):
        self.every, self.items, self.count = every, [], 0
    def add(self, g):
        self.items.append(g)
        self.count += 1
        if self.count % self.every == 0:
            apply(self.items)
            self.items.clear()
acc = Accumulator(6)
for step in range(48):
    acc.add(tf.ones(2))
