import numpy as np
import tensorflow as tf

class Batches:
    def __init__(self, rows, size):
        self.rows, self.size = rows, size
    def __len__(self):
        return len(self.rows) // self.size
    def __getitem__(self, i):
        rows = self.rows[i * self.size:(i + 1) * self.size]
        out = np.zeros((len(rows), max(len(r) for r in rows)), np.int32)
        for j, r in enumerate(rows):
            out[j, :len(r)] = r
        return {"ids": out}
    def __iter__(self):
        return (self[i] for i in range(len(self)))
@tf.function
def step(batch):
    return tf.reduce_sum(batch["ids"])
for batch in Batches([[1] * n for n in range(1, 21)], 2):
    step(batch)  # expect: RT102
