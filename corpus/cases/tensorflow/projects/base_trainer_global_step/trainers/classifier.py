
from .base import Base
class Classifier(Base):
    def train_step(self, batch, step):
        return batch / step
