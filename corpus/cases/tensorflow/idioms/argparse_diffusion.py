import argparse
import tensorflow as tf

@tf.function
def denoise(x, t):
    return x * (1 - 0.01 * t)
def sample(args):
    x = tf.ones([2, 2])
    for t in reversed(range(args.num_steps)):
        x = denoise(x, t)  # expect: RT101
parser = argparse.ArgumentParser()
parser.add_argument("--num-steps", type=int, default=8)
sample(parser.parse_args())
