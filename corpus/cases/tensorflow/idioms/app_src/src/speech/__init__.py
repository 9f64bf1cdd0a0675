from .ctc import *
