import tensorflow as tf

class Policy:
    def _act(self, x):
        return x * 2
    def act(self, x):
        try:
            fn = self._compiled
        except AttributeError:
            fn = self._compiled = tf.function(self._act)
        return fn(x)
policy = Policy()
for t in range(10):
    policy.act(tf.ones(2))
