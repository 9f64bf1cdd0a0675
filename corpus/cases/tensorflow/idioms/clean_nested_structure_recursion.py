import tensorflow as tf

def scale(tree):
    if isinstance(tree, dict):
        return {k: scale(v) for k, v in tree.items()}
    return tree * 2
@tf.function
def step(tree):
    return scale(tree)
for _ in range(6):
    step({"a": {"b": tf.ones(2)}})
