import tensorflow as tf

class Decoder:
    limit = 12
    @tf.function
    def logits(self, ids):
        return tf.reduce_sum(ids, axis=1, keepdims=True) % 5
    def generate(self, out):
        for _ in range(8):
            gap = self.limit - out.shape[1]
            padded = tf.concat([tf.zeros((1, gap), tf.int32), out], axis=1)
            out = tf.concat([out, self.logits(padded)], axis=1)
        return out
Decoder().generate(tf.constant([[1]]))
