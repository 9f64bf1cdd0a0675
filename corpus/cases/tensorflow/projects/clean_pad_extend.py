import tensorflow as tf

class Collator:
    def __init__(self, width):
        self.width = width
    def encode(self, text):
        ids = [len(w) for w in text.split()][:self.width]
        ids.extend([0] * (self.width - len(ids)))
        return ids
@tf.function
def score(ids):
    return tf.reduce_sum(ids)
collator = Collator(12)
for n in range(1, 10):
    score(tf.constant([collator.encode("word " * n)]))
