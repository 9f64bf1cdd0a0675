import numpy as np
import tensorflow as tf

def fix_length(wave, samples=64):
    if len(wave) > samples:
        wave = wave[:samples]
    elif len(wave) < samples:
        wave = np.concatenate([wave, np.zeros(samples - len(wave))])
    return wave
class Clips:
    def __len__(self):
        return 9
    def __getitem__(self, i):
        return fix_length(np.random.randn(40 + 5 * i))
@tf.function
def energy(w):
    return tf.reduce_sum(w * w)
clips = Clips()
for i in range(len(clips)):
    energy(clips[i])
