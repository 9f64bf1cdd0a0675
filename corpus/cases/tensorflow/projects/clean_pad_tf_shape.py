import tensorflow as tf

def pad_to(x, n):
    return tf.pad(x, [[0, n - tf.shape(x)[0]], [0, 0]])
@tf.function
def box_loss(boxes):
    return tf.reduce_sum(boxes)
def annotations():
    for count in range(1, 9):
        yield tf.ones((count, 4))
for boxes in annotations():
    box_loss(pad_to(boxes, 16))
