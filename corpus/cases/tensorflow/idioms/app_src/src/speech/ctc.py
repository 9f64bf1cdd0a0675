import tensorflow as tf

from . import base
from .ops import mask as spec_mask
__all__ = ["Trainer"]
class Trainer(base.Base):
    epochs = 8
    def on_epoch(self, **info):
        spec_mask(tf.ones(9), info["epoch"])  # expect: RT101
