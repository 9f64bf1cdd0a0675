"""A loop over optimizers gets to the project's own, whatever the others are."""
import torch

shrink = torch.compile(lambda x, step: x / (step + 1), backend="eager", dynamic=False)
weight = torch.ones(2, requires_grad=True)


class Decay:
    def step(self, count):
        shrink(weight.detach(), count)  # expect: RT101


optimizers = [Decay(), type("Idle", (), {"step": lambda self, count: None})()]
for count in range(20):
    for optimizer in optimizers:
        optimizer.step(count)
