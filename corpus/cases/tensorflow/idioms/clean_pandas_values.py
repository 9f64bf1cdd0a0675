import numpy as np
import pandas as pd
import tensorflow as tf

@tf.function
def scale(v):
    return v * 2
df = pd.DataFrame({"a": np.linspace(0, 1, 9), "b": np.ones(9)})
for i in range(len(df)):
    scale(df["a"].iloc[i])
    scale(df.loc[i, "a"])
for v in df["a"].values:
    scale(v)
for _, row in df.iterrows():
    scale(row)
