import tensorflow as tf

class Net(tf.Module):
    @tf.function(input_signature=[tf.TensorSpec([None], tf.float32)])
    def __call__(self, x, training=False):
        return x
net = Net()
net(tf.ones(3), training=True)  # expect: RT306
