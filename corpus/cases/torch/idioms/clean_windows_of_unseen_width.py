import numpy as np
import torch

settings = {}
exec("settings['width'] = 3")


@torch.compile(backend="eager", dynamic=False)
def double(x):
    return x * 2


def windows(data, width):
    return torch.tensor(np.stack([data[i : i + width] for i in np.random.randint(0, 40, size=4)]))


for _ in range(20):
    double(windows(np.arange(50.0), settings["width"]))
