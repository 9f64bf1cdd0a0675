import tensorflow as tf

class Engine:
    _instance = None
    def __new__(cls):
        if cls._instance is None:
            cls._instance = super().__new__(cls)
        return cls._instance
    @tf.function
    def run(self, x):
        return x * 2
for _ in range(9):
    engine = Engine()
    engine.run(tf.ones(2))
