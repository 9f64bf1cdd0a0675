import dataclasses

@dataclasses.dataclass
class Config:
    steps: int = 1000
    batch: int = 4
