import tensorflow as tf

from trainers import Classifier
Classifier().fit([tf.ones(2)] * 4, epochs=3)
