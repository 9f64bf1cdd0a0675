from flax import nnx

class Warm(nnx.Module):
    def __init__(self):
        self.step = 0
    def __call__(self, x):
        return x * self.step
@nnx.jit
def forward(model, x):
    return model(x)
model = Warm()
for _ in range(6):
    model.step += 1
    forward(model, 1.0)  # expect: RT101
