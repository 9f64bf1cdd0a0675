import tensorflow as tf

@tf.function
def move(board, player):
    return board * player
player = 1
for turn in range(20):
    move(tf.ones(9), player)
    player = -player
