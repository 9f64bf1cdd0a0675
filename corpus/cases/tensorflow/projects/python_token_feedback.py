import tensorflow as tf

class Generator:
    @tf.function
    def step(self, ids):
        return tf.reduce_sum(tf.constant(ids))
    def complete(self, prompt, n):
        ids = [ord(c) for c in prompt]
        for _ in range(n):
            ids.append(int(self.step(ids)) % 100)  # expect: RT103
        return ids
Generator().complete("ab", 8)
