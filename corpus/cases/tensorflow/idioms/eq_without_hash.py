import tensorflow as tf

class Vocabulary:
    size = 5
    def __eq__(self, other):
        return self.size == other.size
@tf.function
def encode(ids, vocab):
    return tf.one_hot(ids, vocab.size)
encode(tf.range(3), Vocabulary())  # expect: RT107
