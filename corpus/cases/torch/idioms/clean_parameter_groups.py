"""An optimizer updates each parameter group in one compiled call."""
import torch


@torch.compile(backend="eager", fullgraph=True)
def update(weights, gradients):
    for weight, gradient in zip(weights, gradients):
        weight.sub_(gradient, alpha=0.1)


class Plain(torch.optim.Optimizer):
    def __init__(self, groups):
        super().__init__(groups, {})

    @torch.no_grad()
    def step(self):
        for group in self.param_groups:
            weights = [p for p in group["params"] if p.grad is not None]
            if not weights:
                continue
            update(weights, [p.grad for p in weights])


net = torch.nn.Linear(3, 1)
optimizer = Plain(net.parameters())
for _ in range(10):
    net(torch.randn(4, 3)).sum().backward()
    optimizer.step()
