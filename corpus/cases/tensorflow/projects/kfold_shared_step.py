import keras
import tensorflow as tf

@tf.function
def train_step(model, optimizer, x):
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(model(x))
    optimizer.apply_gradients(zip(tape.gradient(loss, model.trainable_variables), model.trainable_variables))  # expect: RT301
class Fold:
    def __init__(self):
        self.model = keras.Sequential([keras.Input((2,)), keras.layers.Dense(1)])
        self.optimizer = keras.optimizers.Adam()
    def run(self):
        train_step(self.model, self.optimizer, tf.ones((4, 2)))
for k in range(3):
    Fold().run()
