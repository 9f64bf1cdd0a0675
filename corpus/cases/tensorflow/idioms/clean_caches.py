import functools
import tensorflow as tf

class Policy:
    def __init__(self):
        self._fns = {}
    @functools.cached_property
    def forward(self):
        return tf.function(lambda x: x * 2)
    def backward(self, x):
        if not hasattr(self, "_back"):
            self._back = tf.function(lambda x: x / 2)
        return self._back(x)
    def head(self, name):
        try:
            return self._fns[name]
        except KeyError:
            fn = self._fns[name] = tf.function(lambda x: x + 1)
            return fn
policy = Policy()
for _ in range(7):
    policy.head("value")(policy.backward(policy.forward(tf.ones(2))))
