"""Keep a stack of scope names while the graph is built."""
import tensorflow as tf

scopes = []


def within(name, compute):
    scopes.append(name)
    result = compute()
    scopes.pop()
    return result


@tf.function
def forward(x):
    return within("double", lambda: 2 * x)


for _ in range(6):
    forward(tf.ones(2))
