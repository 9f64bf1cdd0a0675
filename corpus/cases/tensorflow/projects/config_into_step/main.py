import tensorflow as tf

from options import load
from steps import train_step
cfg = load()
for epoch in range(3):
    train_step(tf.ones(2), cfg.optim)  # expect: RT107
