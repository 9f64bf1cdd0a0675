import logging
import torch
from torch import nn

log = logging.getLogger(__name__)
class Block(nn.Module):
    def forward(self, x):
        log.info("block")  # expect: RT308
        return x + 1
net = Block()
net.compile(backend="eager", fullgraph=True)
net(torch.ones(3))
