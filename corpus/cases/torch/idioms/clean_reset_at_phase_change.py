"""The caches are cleared once, when the second phase begins."""
import torch

net = torch.nn.Linear(3, 1)
fast = torch.compile(net, backend="eager")
for step in range(20):
    if net.bias.requires_grad:
        net.bias.requires_grad_(False)
        torch.compiler.reset()
    fast(torch.randn(4, 3))
