import torch
from torch import nn

w = nn.Parameter(torch.ones(3))
w.grad = torch.ones(3)
opt = torch.optim.Adam([w], lr=torch.tensor(0.1))
schedule = torch.optim.lr_scheduler.ExponentialLR(opt, 0.9)
update = torch.compile(opt.step, backend="eager")
for _ in range(6):
    update()
    schedule.step()
