import tensorflow as tf

class Normalizer(tf.Module):
    @tf.function
    def __call__(self, x):
        return x / tf.norm(x)
def serve(x):
    normalizer = Normalizer()  # expect: RT201
    return normalizer(x)
list(map(serve, tf.ones([7, 3])))
