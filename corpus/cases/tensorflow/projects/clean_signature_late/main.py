import numpy as np

from learner import Learner
def run():
    learner = Learner(3)
    for t in range(1, 10):
        learner.update(np.ones((t, 3)), t)
run()
