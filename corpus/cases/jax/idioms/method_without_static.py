import jax

class Agent:
    gamma = 0.9
    @jax.jit
    def target(self, r):
        return r * self.gamma
Agent().target(1.0)  # expect: RT107
