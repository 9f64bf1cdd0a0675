"""Three ways to round up to a multiple of 32, each of which leaves two sizes."""
import torch


def compiled(function):
    return torch.compile(function, backend="eager", dynamic=False)


first = compiled(lambda x: x + 1)
second = compiled(lambda x: x + 2)
third = compiled(lambda x: x + 3)


def next_multiple(n, k):
    if n % k == 0:
        return n
    return n + k - n % k


for n in range(8, 41):
    first(torch.ones(next_multiple(n, 32)))
    second(torch.ones((n + 31) & ~31))
    rest = n % 32
    third(torch.ones(n + (0 if rest == 0 else 32 - rest)))
