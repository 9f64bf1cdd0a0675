import collections
import random
import numpy as np
import tensorflow as tf

@tf.function
def nstep_return(rewards):
    return tf.reduce_sum(rewards)
class NStep:
    def __init__(self, n):
        self.n, self.queue = n, collections.deque()
    def push(self, r):
        self.queue.append(r)
        if len(self.queue) == self.n:
            nstep_return(np.array(self.queue))
            self.queue.popleft()
buffer = NStep(6)
for t in range(30):
    buffer.push(random.random())
