import numpy as np
import tensorflow as tf

def crop(image, size):
    h, w = image.shape[:2]
    top, left = np.random.randint(h - size), np.random.randint(w - size)
    bottom, right = top + size, left + size
    return image[top:bottom, left:right]
def centre(image, size):
    y = (image.shape[0] - size) // 2
    return image[y:y + size, y:y + size]
@tf.function
def step(x):
    return tf.reduce_mean(x)
for side in range(12, 22):
    image = np.ones((side, side, 3))
    step(crop(image, 8))
    step(centre(image, 8))
