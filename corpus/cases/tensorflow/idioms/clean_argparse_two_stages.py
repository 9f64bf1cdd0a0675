import argparse
import tensorflow as tf

@tf.function
def refine(x, stage):
    return x * (stage + 1)
def get_args():
    parser = argparse.ArgumentParser()
    parser.add_argument("-s", "--stages", dest="n_stages", type=int, default=2)
    parser.add_argument("--epochs", type=int, default=30)
    return parser.parse_args()
args = get_args()
for epoch in range(args.epochs):
    for stage in range(args.n_stages):
        refine(tf.ones(2), stage)
