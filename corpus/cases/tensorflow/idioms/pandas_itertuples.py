import numpy as np
import pandas as pd
import tensorflow as tf

@tf.function
def price(area, rooms):
    return tf.constant(3.0) * area + rooms
df = pd.DataFrame({"area": np.linspace(30, 90, 8), "rooms": range(8)})
for row in df.itertuples():
    price(row.area, row.rooms)  # expect: RT101
