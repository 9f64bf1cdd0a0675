import torch

STATE = {"tokens": 0}
@torch.compile(backend="eager")
def warm(x):
    return x * STATE["tokens"]
def account(n):
    STATE["tokens"] += n  # expect: RT302
for _ in range(7):
    account(32)
    warm(torch.ones(3))
