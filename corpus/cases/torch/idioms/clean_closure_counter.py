import torch

def train():
    step = 1
    @torch.compile(backend="eager")
    def scaled(x):
        return x / step
    for _ in range(8):
        step += 1
        scaled(torch.ones(3))
train()
