"""Add fresh noise to the inputs of each training step."""
import keras
import numpy as np
import tensorflow as tf


class Regressor(keras.Model):
    def __init__(self):
        super().__init__()
        self.dense = keras.layers.Dense(1)

    def call(self, inputs):
        return self.dense(inputs)

    def train_step(self, data):
        inputs, targets = data
        noise = np.random.normal()
        inputs = inputs + noise
        with tf.GradientTape() as tape:
            loss = tf.reduce_mean(tf.square(self(inputs) - targets))
        self.optimizer.apply(tape.gradient(loss, self.trainable_variables), self.trainable_variables)
        return {"noise": tf.convert_to_tensor(noise)}


model = Regressor()
model.compile(optimizer="sgd", loss="mse", run_eagerly=True)
data = np.ones((2, 2), np.float32), np.ones((2, 1), np.float32)
history = model.fit(*data, epochs=4, verbose=0).history
assert len(set(history["noise"])) == 4
