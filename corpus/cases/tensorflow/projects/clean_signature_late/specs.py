import tensorflow as tf

def specs_for(width):
    return [tf.TensorSpec(shape, tf.float32) for shape in ([None, width], [])]
