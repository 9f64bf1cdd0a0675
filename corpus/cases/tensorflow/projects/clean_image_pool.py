import random
import tensorflow as tf

class Pool:
    def __init__(self, size):
        self.size, self.images = size, []
    def query(self, batch):
        out = []
        for image in batch:
            if len(self.images) < self.size:
                self.images.append(image)
                out.append(image)
            elif random.random() > 0.5:
                i = random.randrange(self.size)
                out.append(self.images[i])
                self.images[i] = image
            else:
                out.append(image)
        return tf.stack(out)
@tf.function
def d_step(fake):
    return tf.reduce_mean(fake)
pool = Pool(10)
for step in range(12):
    d_step(pool.query(tf.ones((6, 2))))
