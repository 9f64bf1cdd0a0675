import tensorflow as tf

class Evaluator:
    def __init__(self):
        self.scores = tf.random.uniform((8,))
    @tf.function
    def accuracy(self, threshold):
        return tf.reduce_mean(tf.cast(self.scores > threshold, tf.float32))
    def best(self):
        candidates = [i / 10 for i in range(1, 10)]
        return max(candidates, key=lambda t: float(self.accuracy(t)))  # expect: RT101
Evaluator().best()
