"""Build the graph and the session together, the first time that they are needed."""
import os

import tensorflow as tf


class Driver:
    def __init__(self, session):
        self.session = session

    def build(self):
        self.double = tf.function(lambda x: 2 * x)
        if not self.session:
            self.session = "local"

    def serve(self, x):
        if not self.session:
            self.build()
        return self.double(x)


driver = Driver(os.environ.get("SESSION_THAT_IS_NOT_SET"))
for _ in range(6):
    driver.serve(tf.ones(2))
