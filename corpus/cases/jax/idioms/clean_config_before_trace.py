import jax

CONFIG = {"scale": 1.0, "seen": 0}
@jax.jit
def scaled(x):
    parts = []
    for k in (1, 2):
        parts.append(x * k * CONFIG["scale"])
    jax.debug.print("{}", x)
    return sum(parts)
CONFIG["scale"] = 2.0
for i in range(6):
    CONFIG["seen"] += 1
    assert scaled(1.0) == 6.0
