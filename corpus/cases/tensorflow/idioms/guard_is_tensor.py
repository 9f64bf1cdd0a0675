import tensorflow as tf

class Runner:
    def __init__(self):
        self.loop = tf.function(self._loop)
    def _loop(self, n):
        if not tf.is_tensor(n):
            raise ValueError("n must be a tensor")
        return tf.range(n)
    def run(self, total, done=0):
        return self.loop(min(10, total - done))  # expect: RT105
Runner().run(25)
