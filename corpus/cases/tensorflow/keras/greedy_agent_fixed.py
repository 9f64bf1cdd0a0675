"""Play an episode with the best action of a value network."""
import keras
import numpy as np


class Agent:
    def __init__(self):
        self.values = keras.Sequential([keras.Input([4]), keras.layers.Dense(2)])

    def act(self, state):
        scores = self.values.predict_on_batch(np.expand_dims(state, axis=0))
        return scores.argmax()


agent = Agent()
state = np.zeros(4, np.float32)
for _ in range(8):
    state = state + agent.act(state)
