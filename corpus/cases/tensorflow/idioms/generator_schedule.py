import math
import tensorflow as tf

def cosine(total):
    for t in range(total):
        yield 0.5 * (1 + math.cos(math.pi * t / total))
def with_warmup(total):
    yield 0.0
    yield from cosine(total)
@tf.function
def sgd(w, lr):
    return w - lr * w
rates = with_warmup(20)
for _ in range(9):
    sgd(tf.ones(2), next(rates))  # expect: RT101
