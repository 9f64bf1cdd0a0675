import tensorflow as tf

from slow import *
from safe import *
for i in range(9):
    scale(tf.ones(2), i)
