import tensorflow as tf

@tf.function(reduce_retracing=True)
def average(updates):
    return tf.add_n(list(updates.values())) / len(updates)
updates = {}
for client in range(7):
    updates[f"client_{client}"] = tf.ones(3)
    average(updates)  # expect: RT103
