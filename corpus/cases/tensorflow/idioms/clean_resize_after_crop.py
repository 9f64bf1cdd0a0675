import tensorflow as tf

@tf.function
def classify(image):
    return tf.reduce_mean(image)
frame = tf.ones([20, 20, 3])
for size in range(4, 13):
    crop = frame[:size, :size]
    classify(tf.image.resize_with_pad(crop, 8, 8)[None])
    classify(tf.reduce_mean(crop, axis=(0, 1)))
    classify(tf.where(frame > size, frame, 0.0))
