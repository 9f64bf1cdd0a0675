"""Three batch sizes and three lengths give five numbers of rows."""
import itertools

import torch

scale = torch.compile(lambda x: x * 2, backend="eager", dynamic=False)

for batch, length in itertools.product([2, 4, 8], [8, 16, 32]):
    scale(torch.ones(batch * length, 4))  # expect: RT102
