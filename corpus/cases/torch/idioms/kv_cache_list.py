import torch

@torch.compile(backend="eager", dynamic=True)
def next_state(past):
    return past[-1].tanh()
past = [torch.ones(3)]
while len(past) < 8:
    past.append(next_state(past))  # expect: RT103
