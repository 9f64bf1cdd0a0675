import tensorflow as tf

@tf.function
def step(batch):
    return batch["x"] * 2
for i in range(9):
    batch = {"x": tf.ones(2), "id": i}
    step({k: v for k, v in batch.items() if k != "id"})
