import tensorflow as tf

class Agent:
    def __init__(self):
        self.epsilon = tf.Variable(1.0)
    @tf.function
    def act(self, q):
        return q * self.epsilon
    def decay(self):
        self.epsilon = self.epsilon.assign(self.epsilon * 0.9)
agent = Agent()
for episode in range(8):
    agent.act(tf.ones(2))
    agent.decay()
