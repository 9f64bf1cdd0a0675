import keras
import tensorflow as tf

w = tf.Variable([1.0])
@tf.function
def step(opt):
    opt.apply_gradients([(tf.ones(1), w)])
for opt in (keras.optimizers.Adam(), keras.optimizers.RMSprop()):
    step(opt)  # expect: RT301
