import tensorflow as tf

def binarize(y):
    return (y.numpy() > 0.5).astype("float32")  # expect: RT307
def dice(truth, guess):
    return tf.reduce_sum(truth * binarize(guess))
