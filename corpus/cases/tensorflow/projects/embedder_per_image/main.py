import numpy as np

from faces import Index
index = Index()
for i in range(6):
    index.add(str(i), np.ones((2, 3)))
