import jax

class Env:
    def step(self, s):
        return s + 1
    @staticmethod
    def reward(s):
        return -s
env = Env()
step = env.step
for t in range(7):
    jax.jit(step)(t)
    jax.jit(env.reward)(t)
