import jax

class Actor:
    def __init__(self):
        self.epsilon = 1.0
        self.act = jax.jit(self._act)
    def _act(self, q):
        return q * self.epsilon
    def anneal(self):
        self.epsilon *= 0.5  # expect: RT302
actor = Actor()
for episode in range(4):
    out = actor.act(1.0)
    actor.anneal()
assert out == 1.0
