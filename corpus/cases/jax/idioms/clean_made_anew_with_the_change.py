"""The branch that changes the rate also makes a new function."""
import jax

rate = 1.0


def make_step():
    return jax.jit(lambda x: x * rate)


step = make_step()
for epoch in range(20):
    if epoch == 10:
        rate *= 0.5
        step = make_step()
    assert step(2.0) == 2.0 * rate
