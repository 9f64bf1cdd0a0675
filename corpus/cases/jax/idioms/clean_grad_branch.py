import jax

def huber(x):
    if abs(x) < 1:
        return x**2 / 2
    return abs(x) - 0.5
for i in range(6):
    jax.grad(huber)(i / 2)
