"""A later star import gives `np` another meaning."""
import jax
import numpy as np
from common import *

jax.jit(lambda x: np.sqrt(x))(2.0)
