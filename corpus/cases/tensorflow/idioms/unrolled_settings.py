import dataclasses
import tensorflow as tf

@dataclasses.dataclass(frozen=True)
class Solver:
    horizon: float = 3.0
    dt: float = 0.01
    @tf.function
    def run(self, x):
        for _ in range(int(self.horizon / self.dt)):  # expect: RT305
            x = x - self.dt * x
        return x
solver = Solver()
assert len(solver.run.get_concrete_function(tf.ones(2)).graph.get_operations()) > 600
