import tensorflow as tf

class Chain:
    def __init__(self):
        self.target = tf.zeros([])
    @tf.function
    def error(self, x):
        return x - self.target
chain = Chain()
seen = []
for _ in range(4):
    seen.append(float(chain.error(tf.ones([]))))
    chain.target = chain.target + 1  # expect: RT302
assert len(set(seen)) == 1
