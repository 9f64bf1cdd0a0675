import tensorflow as tf

class Detector:
    @tf.function
    def refine(self, crops):
        return tf.reduce_mean(crops, (1, 2, 3))
    def detect(self, image):
        scores = tf.random.uniform((100,))
        boxes = tf.random.uniform((100, 4))
        keep = tf.where(scores > 0.5)[:, 0]
        boxes = tf.gather(boxes, keep)
        crops = tf.image.crop_and_resize(image, boxes, tf.zeros(len(boxes), tf.int32), (4, 4))
        return self.refine(crops)  # expect: RT102
detector = Detector()
for frame in range(14):
    detector.detect(tf.ones((1, 8, 8, 3)))
