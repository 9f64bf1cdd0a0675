import tensorflow as tf

class Agent:
    def __init__(self):
        self.frames = 0
    @property
    def epsilon(self):
        return max(0.05, 1 - self.frames / 100)
    @tf.function
    def _act(self, q, eps):
        return tf.where(tf.random.uniform([]) < eps, 0, tf.argmax(q, output_type=tf.int32))
    def __call__(self, q):
        self.frames += 1
        return self._act(q, self.epsilon)  # expect: RT101
agent = Agent()
while True:
    agent(tf.ones(4))
    if agent.frames >= 9:
        break
