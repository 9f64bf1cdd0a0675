import keras
import tensorflow as tf

def mean_of(values):
    metric = keras.metrics.Mean()  # expect: RT301
    metric.update_state(values)
    return metric.result()
@tf.function
def validate(x):
    return {"loss": mean_of(x)}
validate(tf.ones(3))
