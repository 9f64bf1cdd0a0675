"""Code with a graph break that only stands in for a library's function."""
import torch


def slow(x):
    return x / x.max().item()


activate = torch.special.expit if hasattr(torch.special, "expit") else slow


@torch.compile(backend="eager", fullgraph=True)
def chosen(x):
    return activate(x)


@torch.compile(backend="eager", fullgraph=True)
def tried(x):
    try:
        return torch.special.expit(x)
    except AttributeError:
        pass
    return x / x.min().item()


chosen(torch.ones(4))
tried(torch.ones(4))
