import tensorflow as tf

class Hook:
    def before_step(self, context):
        pass
class ToTensor(Hook):
    def before_step(self, context):
        context["step"] = tf.constant(context["step"])
@tf.function
def train_step(x, step):
    return x + step
def train(hooks):
    for step in range(10):
        context = {"x": tf.constant(1), "step": step}
        for hook in hooks:
            hook.before_step(context)
        train_step(**context)
train([Hook(), ToTensor()])
