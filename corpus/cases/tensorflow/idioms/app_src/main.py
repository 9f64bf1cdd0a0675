import sys
sys.path.insert(0, "src")
from speech import Trainer
Trainer().fit()
