import tensorflow as tf

@tf.function
def solve(m, attempt):
    return tf.linalg.cholesky(m + 1e-6 * 10 ** attempt * tf.eye(2))
for attempt in range(10):
    try:
        factor = solve(tf.eye(2), attempt)
    except tf.errors.InvalidArgumentError:
        continue
    else:
        break
