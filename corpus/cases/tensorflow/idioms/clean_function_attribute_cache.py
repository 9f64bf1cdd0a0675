import tensorflow as tf

def infer(x):
    fn = getattr(infer, "fn", None)
    if fn is None:
        fn = tf.function(lambda v: v * 2)
        setattr(infer, "fn", fn)
    return fn(x)
for _ in range(9):
    infer(tf.ones(2))
