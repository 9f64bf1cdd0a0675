import tensorflow as tf

class Stopper:
    def __init__(self):
        self.bad = 0
    def __call__(self, loss):
        self.bad += 1
        return self.bad > 6
def export(w):
    return tf.function(lambda x: x * w).get_concrete_function(tf.TensorSpec([2]))
w, stopper, running = tf.Variable(1.0), Stopper(), True
while running:
    w.assign_sub(0.1)
    if stopper(float(w)):
        export(w)
        running = False
