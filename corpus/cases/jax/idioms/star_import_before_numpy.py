"""An import after a star import stands."""
import jax
from jax.numpy import *
from math import sqrt

jax.jit(lambda x: sqrt(x))(2.0)  # expect: RT307
