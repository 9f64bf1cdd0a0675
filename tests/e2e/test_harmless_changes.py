"""What excuses a changed capture or an effect in a trace, and the look-alikes that it must not excuse."""

import pytest

STALE = """\
import jax
rate, due = 1.0, 5
def scaled(x):
    return x * rate
@jax.jit
def step(x):
    unused = rate
    return scaled(x)
for epoch in range(40):
"""

COUNTED = """\
import {0}
import torch.nn
class Layer({1}):
    def __init__(self):
        super().__init__()
        self.count, self.counts = 0, True
    def forward(self, x):
        {2}
        return x * 2
layer = Layer()
step = {3}(layer.forward)
for _ in range(200):
    step({4}.ones(2))
layer.counts = False
"""

STALE_LOOPS = {
    "one late drop": " if epoch == 20:\n  rate *= 0.1\n step(1.0)",
    "a decay after the warm-up": " if epoch < 5:\n  rate += 1\n else:\n  step(1.0)\n  rate *= 0.9",
    "a bound that moves on": " if epoch >= due:\n  rate *= 0.5\n  due += 5\n else:\n  step(1.0)",
}

EFFECTS = {
    "up to a far bound": "if self.count < 1000: self.count += 1",
    "up by more than down": "self.count += 3; self.count -= 1",
    "round a long ring": "self.count += 1; self.count %= 4096",
    "until after the loop": "if self.counts: self.count += 1",
}


def warned(project, program):
    findings = project.check({"main.py": program + "\n"}, "--isolated")
    return {finding["code"] for finding in findings if finding["severity"] != "note"}


@pytest.mark.parametrize("name", STALE_LOOPS)
def test_a_change_between_calls_is_stale(project, name):
    assert warned(project, STALE + STALE_LOOPS[name]) == {"RT302"}


@pytest.mark.parametrize("name", EFFECTS)
@pytest.mark.parametrize(
    ("module", "base", "tracer", "arrays"),
    [("jax", "", "jax.jit", "jax.numpy"), ("torch", "torch.nn.Module", "torch.compile", "torch")],
)
def test_a_count_that_goes_on_is_reported(project, name, module, base, tracer, arrays):
    assert warned(project, COUNTED.format(module, base, EFFECTS[name], tracer, arrays)) == {"RT303"}


@pytest.mark.parametrize(
    ("size", "codes"),
    [("max(n // 2, 64)", set()), ("max(min(n // 4, 16), 8)", set()), ("max(n // 2, 2)", {"RT102"})],
)
def test_listed_sizes_are_counted_after_a_clamp(project, size, codes):
    program = "import jax\nstep = jax.jit(lambda v: v)\nfor n in (4, 8, 16, 32, 64, 128, 256):\n"
    assert warned(project, program + f" step(jax.numpy.ones({size}))") == codes


def test_a_power_stays_an_int_where_only_its_first_exponent_is_negative(project):
    program = """\
import tensorflow as tf
step = tf.function(lambda n: n, input_signature=[tf.TensorSpec([], tf.int32)])
for k in range(9):
    step(tf.constant(1 if k == 0 else 2 ** (k - 1)))"""
    assert warned(project, program) == set()


@pytest.mark.parametrize(
    ("parameter", "body", "codes"),
    [
        ("scale", "x", set()),
        ("scale", "unseen.apply(lambda v: v * scale, x)", {"RT302"}),
        ("training", "x", {"RT302"}),
    ],
)
def test_a_parameter_may_be_read_out_of_sight(project, parameter, body, codes):
    program = f"""\
import jax, unseen
rate = 1.0
def helper(x, {parameter}):
    return {body}
step = jax.jit(lambda x: helper(x, rate))
for _ in range(9):
    step(1.0)
    rate *= 0.9"""
    assert warned(project, program) == codes


@pytest.mark.parametrize(
    ("hook", "codes"),
    [("setattr(cls, 'roll', unseen.wrap(cls.roll))", set()), ("KNOWN.append(cls)", {"RT201"})],
)
def test_only_a_subclass_hook_that_may_trace_excuses_a_scan(project, hook, codes):
    program = f"""\
import jax, unseen
KNOWN = []
class Base:
    def __init_subclass__(cls):
        {hook}
class Sum(Base):
    def roll(self, x):
        return jax.lax.scan(lambda total, v: (total + v, None), 0.0, x)
summer = Sum()
for _ in range(50):
    summer.roll(jax.numpy.ones(3))"""
    assert warned(project, program) == codes
