import tensorflow as tf

from absl import app, flags
_SCALES = flags.DEFINE_integer("scales", 3, "Scales.")
@tf.function
def pool(img, scale):
    return tf.nn.avg_pool2d(img, 2 ** scale, 1, "SAME")
def main(_):
    for _ in range(20):
        for scale in range(_SCALES.value):
            pool(tf.ones([1, 8, 8, 1]), scale)
app.run(main)
