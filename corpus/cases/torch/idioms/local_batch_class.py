import torch

def collate(x):
    class Batch:
        def __init__(self, x):
            self.x = x
    return Batch(x)
@torch.compile(backend="eager")
def run(batch):
    return batch.x * 2
for _ in range(6):
    run(collate(torch.ones(3)))  # expect: RT104
