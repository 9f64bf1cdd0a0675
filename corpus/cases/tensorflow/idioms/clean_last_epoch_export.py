import tensorflow as tf

@tf.function
def export(x, epoch):
    return x + epoch
EPOCHS = 12
for epoch in range(EPOCHS):
    if epoch == EPOCHS - 1:
        export(tf.ones(2), epoch)
