import jax
import numpy as np

@jax.jit
def learn(rewards):
    return rewards.mean()
rewards = []
for t in range(32):
    rewards.append(float(t))
    if len(rewards) == 4:
        learn(np.array(rewards))
        rewards = []
