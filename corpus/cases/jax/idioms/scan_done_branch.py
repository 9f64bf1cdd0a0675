import numpy as np
from jax import lax

def returns(rewards, dones):
    def back(acc, step):
        reward, done = step
        if done:  # expect: RT307
            acc = 0.0
        return reward + 0.9 * acc, acc
    return lax.scan(back, 0.0, (rewards, dones), reverse=True)
returns(np.ones(4, np.float32), np.zeros(4, bool))
