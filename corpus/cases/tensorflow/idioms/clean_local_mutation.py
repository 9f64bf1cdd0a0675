import tensorflow as tf

def collect(out, x):
    out.append(x * 2)
class Taps:
    def __init__(self):
        self.items = []
@tf.function
def forward(x):
    skips, taps, logs = [], Taps(), {}
    for i in range(3):
        collect(skips, x)
        taps.items.append(x)
        logs[f"l{i}"] = x
    return tf.add_n(skips + taps.items), logs
for _ in range(6):
    forward(tf.ones(2))
