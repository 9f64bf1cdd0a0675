"""The first base gives the hash that a plain dataclass lacks."""
from dataclasses import dataclass

import jax


@dataclass
class Fields:
    scale: int = 2


class Hashed:
    def __hash__(self):
        return 1


class Settings(Hashed, Fields):
    pass


jax.jit(lambda x, settings: x * settings.scale, static_argnums=1)(1.0, Settings())
