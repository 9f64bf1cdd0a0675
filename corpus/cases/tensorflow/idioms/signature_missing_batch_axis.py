import tensorflow as tf

SPEC = (tf.TensorSpec(shape=(None, 4, 4), dtype=tf.float32),)
def classify(images):
    return tf.reduce_sum(images)
serve = tf.function(classify, input_signature=SPEC)
for image in tf.data.Dataset.from_tensor_slices(tf.zeros([3, 4, 4])):
    serve(image)  # expect: RT306
