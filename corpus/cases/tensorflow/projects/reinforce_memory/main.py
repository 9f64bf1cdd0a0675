
from agent import Agent
from env import Walk
env, agent = Walk(), Agent()
for episode in range(16):
    state, done = env.reset(), False
    while not done:
        state, reward, done = env.step()
        agent.remember(state, reward)
    agent.finish()
