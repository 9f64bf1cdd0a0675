from jax import lax

def unfinished(s):
    return s[0] > 1.0
def halve(s):
    return s[0] / 2, s[1] + 1
for start in range(2, 9):
    lax.while_loop(unfinished, halve, (float(start), 0))
