import tensorflow as tf

@tf.function
def encoder(ids, mask):
    return tf.reduce_sum(ids * mask)
def convert(tokens, max_len):
    ids = [101] + tokens + [102]
    mask = [1] * len(ids)
    while len(ids) < max_len:
        ids.append(0)
        mask.append(0)
    return {"ids": tf.constant(ids), "mask": tf.constant(mask)}
for n in range(1, 9):
    encoder(**convert([7] * n, 16))
