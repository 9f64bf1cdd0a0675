import pandas as pd
import tensorflow as tf

@tf.function
def token_count(text):
    return tf.size(tf.strings.split(text))
df = pd.DataFrame({"review": ["good", "bad film", "fine", "too long", "a gem", "dull", "wow"]})
df["n"] = df["review"].apply(lambda s: int(token_count(s)))  # expect: RT101
