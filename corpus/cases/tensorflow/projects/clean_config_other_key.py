import tensorflow as tf

state = {"gamma": 0.9, "episode": 0, "best": 0.0}
@tf.function
def target(r):
    return r * state["gamma"]
def record(**values):
    for key, value in values.items():
        state[key] = value
for episode in range(8):
    value = float(target(tf.constant(1.0)))
    record(episode=episode, best=value)
