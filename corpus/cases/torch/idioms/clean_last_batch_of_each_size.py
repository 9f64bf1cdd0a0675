import torch

TOTALS = {4: 48, 2: 32}


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


for batch in (4, 2):
    done = 0
    while done < TOTALS[batch]:
        rows = min(batch, TOTALS[batch] - done)
        double(torch.zeros(rows, 8))
        done += rows
