import tensorflow as tf

class Registry:
    _graphs = {}
    @classmethod
    def get(cls, fn):
        if (graph := cls._graphs.get(fn.__name__)) is not None:
            return graph
        graph = tf.function(fn)
        cls._graphs[fn.__name__] = graph
        return graph
def loss(x):
    return tf.reduce_sum(x)
for i in range(10):
    Registry.get(loss)(tf.ones(2))
