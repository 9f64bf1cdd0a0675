import functools
import tensorflow as tf

def load(path):
    name = path.numpy().decode()  # expect: RT307
    return len(name)
files = tf.data.Dataset.from_tensor_slices(["a.wav", "b.wav"])
files.map(functools.partial(load))
