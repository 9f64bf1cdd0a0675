
NOISE = 1.0
def decay():
    global NOISE
    NOISE *= 0.5
