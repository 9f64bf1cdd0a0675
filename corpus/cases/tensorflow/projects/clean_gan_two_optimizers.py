import keras
import tensorflow as tf

class Player:
    def __init__(self):
        self.opt = keras.optimizers.Adam()
players = [Player(), Player()]
weights = [tf.Variable([1.0]), tf.Variable([2.0])]
for p, w in zip(players, weights):
    p.opt.build([w])
@tf.function
def turn(index, x):
    players[index].opt.apply_gradients([(x, weights[index])])
for step in range(8):
    turn(step % 2, tf.ones(1))
