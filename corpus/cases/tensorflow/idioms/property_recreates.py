import tensorflow as tf

class Policy:
    def _forward(self, x):
        return x * 2
    @property
    def forward(self):
        return tf.function(self._forward)  # expect: RT201
policy = Policy()
for _ in range(7):
    policy.forward(tf.ones(2))
