import dataclasses

@dataclasses.dataclass
class Optim:
    lr: float = 0.1
@dataclasses.dataclass
class Config:
    optim: Optim = dataclasses.field(default_factory=Optim)
def load(**overrides):
    return Config(**overrides)
