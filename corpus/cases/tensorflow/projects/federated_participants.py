import random
import tensorflow as tf

@tf.function
def average(updates):
    return tf.add_n(updates) / len(updates)
class Client:
    def available(self):
        return random.random() < 0.6
    def train(self):
        return tf.ones(2)
class Server:
    def __init__(self):
        self.clients = [Client() for _ in range(60)]
    def round(self):
        updates = [c.train() for c in self.clients if c.available()]
        return average(updates)  # expect: RT103
server = Server()
for r in range(15):
    server.round()
