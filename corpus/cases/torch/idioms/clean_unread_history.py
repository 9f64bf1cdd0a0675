import torch

@torch.compile(backend="eager")
def step(x, history, name):
    return x + 1
history = []
for i in range(8):
    history.append(step(torch.ones(2), history, f"run{i}"))
