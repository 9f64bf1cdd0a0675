import collections
import tensorflow as tf

State = collections.namedtuple("State", "params step")
@tf.function
def update(state):
    return state.params * 0.9
state = State(tf.ones(2), 0)
for _ in range(7):
    params = update(state)  # expect: RT101
    state = state._replace(params=params, step=state.step + 1)
