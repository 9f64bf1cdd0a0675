import dataclasses
import keras
import numpy as np

@dataclasses.dataclass
class Config:
    epochs: int = 8
    unfreeze_at: int = 4
def train(cfg):
    model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
    for epoch in range(cfg.epochs):
        if epoch in (0, cfg.unfreeze_at):
            model.compile("sgd", "mse")
        model.train_on_batch(np.ones((4, 2)), np.ones((4, 1)))
train(Config())
