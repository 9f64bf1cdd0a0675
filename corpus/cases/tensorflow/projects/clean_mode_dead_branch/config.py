
class Config:
    anneal = True
    beta = 1.0
    @classmethod
    def from_dict(cls, values):
        cfg = cls()
        cfg.__dict__.update(values)
        return cfg
