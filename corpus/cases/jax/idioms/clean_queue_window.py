import collections
import jax
import numpy as np

@jax.jit
def policy(frames):
    return sum(frames)
frames = [np.ones(2, np.float32)] * 4
recent = collections.deque(frames, maxlen=4)
for t in range(9):
    frames.append(np.ones(2, np.float32))
    frames.pop(0)
    policy(frames)
    recent.append(np.ones(2, np.float32))
    policy(np.stack(recent))
