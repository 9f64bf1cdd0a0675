from dataclasses import dataclass
import jax
import numpy as np

@dataclass
class Config:
    depth: int = 2
def run(x, cfg):
    return x * cfg.depth
run = jax.jit(run, static_argnums=-1)
run(np.ones(3), Config())  # expect: RT107
