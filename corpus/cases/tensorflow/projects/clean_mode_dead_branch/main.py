
from config import Config
from trainer import Trainer
Trainer(Config.from_dict({"epochs": 8, "anneal": False})).fit()
