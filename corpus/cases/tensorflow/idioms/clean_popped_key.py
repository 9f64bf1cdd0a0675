import tensorflow as tf

@tf.function
def step(batch):
    return batch["x"] * 2
for i in range(9):
    batch = {"x": tf.ones(2), "id": f"sample-{i}"}
    batch.pop("id")
    step(batch)
    other = {"x": tf.ones(2), "index": i}
    del other["index"]
    step(other)
