import argparse

import torch


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


def measure(length: int):
    double(torch.ones(length))


parser = argparse.ArgumentParser()
parser.add_argument("--lengths", type=lambda text: [int(n) for n in text.split(",")], default=[2, 4, 8])
for length in parser.parse_known_args()[0].lengths:
    measure(length)
