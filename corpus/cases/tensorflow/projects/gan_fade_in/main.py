
from gan.trainer import Trainer
from gan.config import Config
if __name__ == "__main__":
    Trainer(Config(steps=12)).run()
