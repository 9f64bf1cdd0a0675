import tensorflow as tf

from absl import app, flags
FLAGS = flags.FLAGS
flags.DEFINE_integer("octaves", 6, "Scales.")
@tf.function
def ascend(img):
    return img + 0.1 * tf.sign(img)
def main(_):
    img = tf.ones([8, 8, 3])
    for n in range(FLAGS.octaves):
        side = int(8 * 1.3 ** n)
        img = tf.image.resize(img, (side, side))
        img = ascend(img)  # expect: RT102
app.run(main)
