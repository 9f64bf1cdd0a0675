import torch

@torch.compile(backend="eager")
def act(x, step):
    return x.relu() if step % 100 == 0 else x.tanh()
for step in range(2, 9):
    with torch.set_grad_enabled(step % 2 == 0):
        act(torch.ones(3), step)
for dtype in (torch.float64,):
    act(torch.ones(3, dtype=dtype), 3)
