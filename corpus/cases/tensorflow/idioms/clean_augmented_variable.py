import tensorflow as tf

class Counter:
    def __init__(self):
        self.total = tf.Variable(0.0)
    def reset(self):
        self.total.assign(0.0)
    @tf.function
    def add(self, xs):
        acc = tf.TensorArray(tf.float32, 0, dynamic_size=True)
        count = 0
        for x in xs:
            acc = acc.write(count, x)
            count += 1
        self.total.assign_add(tf.reduce_sum(acc.stack()))
c = Counter()
for _ in range(6):
    c.add(tf.ones(300))
    c.reset()
