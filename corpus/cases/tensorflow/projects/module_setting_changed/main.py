import tensorflow as tf

import settings
from losses import total
for epoch in range(6):
    total(tf.ones(2))
    settings.decay()
assert settings.NOISE < 1 and float(total(tf.ones(2))[0]) == 2.0
