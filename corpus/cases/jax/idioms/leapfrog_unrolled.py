import jax

STEPS = 150
@jax.jit
def leapfrog(q, p):
    for _ in range(STEPS):  # expect: RT305
        q, p = q + p, p - q
    return q
assert len(str(jax.make_jaxpr(leapfrog)(1.0, 0.0)).splitlines()) > STEPS
