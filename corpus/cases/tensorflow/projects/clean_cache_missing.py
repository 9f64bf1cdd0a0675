import tensorflow as tf

class Graphs(dict):
    def __missing__(self, name):
        self[name] = tf.function(LOSSES[name])
        return self[name]
LOSSES = {"l1": lambda x: tf.abs(x), "l2": lambda x: x * x}
graphs = Graphs()
for step in range(10):
    for name in LOSSES:
        graphs[name](tf.ones(2))
