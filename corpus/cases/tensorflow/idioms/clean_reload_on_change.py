import tensorflow as tf

class Server:
    version = None
    def answer(self, x, version):
        if version != self.version:
            self.fn = tf.function(lambda v: v * 2)
            self.version = version
        return self.fn(x)
server = Server()
for _ in range(9):
    server.answer(tf.ones(2), "v1")
