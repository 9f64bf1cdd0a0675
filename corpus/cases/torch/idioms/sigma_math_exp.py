import math
import torch

def sigma(t):
    return math.exp(-t)
def denoise(x, t):
    return x * sigma(t)
denoise = torch.compile(denoise, backend="eager")
for i in range(7):
    denoise(torch.ones(3), i / 7)  # expect: RT101
