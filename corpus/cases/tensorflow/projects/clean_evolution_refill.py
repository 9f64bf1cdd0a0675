import random
import numpy as np
import tensorflow as tf

@tf.function
def fitness(population):
    return tf.reduce_sum(population, 1)
def evolve(population, size):
    scores = fitness(np.stack(population)).numpy()
    survivors = [p for p, s in zip(population, scores) if s >= scores.mean()]
    children = [random.choice(survivors) + np.random.randn(3) for _ in range(size - len(survivors))]
    return survivors + children
population = [np.random.randn(3) for _ in range(20)]
for generation in range(10):
    population = evolve(population, 20)
