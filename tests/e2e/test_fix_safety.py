"""Which fixes are safe, and why the others are not. The oracle runs PROVEN and CHANGING."""

import textwrap

import pytest

SCRIPT = """\
import numpy as np
import tensorflow as tf

data = np.random.default_rng(1).normal(size=(49, 3)).astype("float32")
t = tf.constant(data, tf.float32)
weights = tf.Variable(data, dtype=tf.float32)
{setup}


@tf.function
def step({parameters}):
{body}


{calls}
"""
EACH = "for i in range(7):\n    step(t, i)"
GROWING = "for n in range(1, 50, 6):\n    step(tf.constant(data[:n], tf.float32))"


def script(body, calls=EACH, setup=""):
    body = textwrap.indent(body if "return" in body else f"return {body}", "    ")
    return SCRIPT.format(body=body, calls=calls, setup=setup, parameters="t" if calls == GROWING else "t, k")


def within(header, calls=EACH):
    return f"{header}\n{textwrap.indent(calls, '    ')}"


def each(first):
    return EACH.replace("step(", f"{first}\n    step(")


LOG = "tf.summary.scalar('first', tf.reduce_sum(t * t * 0.3), step=k)\nreturn t"
WRITER = "writer = tf.summary.create_file_writer('logs')"
NEW_WRITER = "tf.summary.create_file_writer(f'logs/{i}')"
GRADIENT = """\
with tf.GradientTape() as tape:
    loss = k * tf.reduce_mean(weights**2)
return tape.gradient(loss, weights)"""
SETTINGS = """\
class Settings:
    @property
    def noise(self):
        return np.random.rand()
settings = Settings()"""
BOX = """\
class Box:
    def __init__(self):
        self.scale = 1.0
    def grow(self):
        self.scale += 1.0
box = Box()"""
# The oracle holds each of these to the last bit.
PROVEN = {
    "past 2**24": script("t * k", EACH.replace("(7)", "(2**24 - 3, 2**24 + 4)")),
    "two counters": script(
        "t * k", within("for epoch in range(3):", EACH.replace("t, i", "t, epoch * 7 + i"))
    ),
    "zero times infinity": script("t * k", setup="t = tf.constant([np.inf, np.nan, 1.0], tf.float32)"),
    "cast to float64": script("tf.cast(k, tf.float64)", EACH.replace("t, i", "t, i / 7")),
    "reduced": script("tf.reduce_mean(t) * k"),
    "compared": script("tf.reduce_sum(tf.cast(t * 0.3 > k, tf.int32))"),
    "stored": script("total.assign_add(k)\nreturn t * t * 0.3", setup="total = tf.Variable(0.0)"),
    "constant global": script("t * scale > k", setup="scale = 0.3"),
    "constant attribute": script("t * box.scale > k", setup=BOX),
    "first round apart": script(
        "t * k", "rate = 0.1\nfor i in range(7):\n    step(t, rate)\n    rate *= 0.9"
    ),
    "one writer around": script(LOG, within("with writer.as_default():"), WRITER),
    "one writer before": script(LOG, setup=WRITER + "\nwriter.set_as_default()"),
    "open product": script("tf.reduce_mean(t * 0.3)", GROWING),
    "open matmul": script("tf.matmul(t, tf.transpose(weights))", GROWING),
}
# The oracle shows that the fix does change the results of these.
CHANGING = {
    "sum past 2**24": (script("t * (k + 1)", EACH.replace("t, i", "t, 2**24 + i")), "a tensor's precision"),
    "past 2**53": (script("t * k", EACH.replace("t, i", "t, 2**53 + 2**29 + i")), "may pass 2**53"),
    "gradient": (script(GRADIENT), "`tf.GradientTape()` could not be shown"),
    "log1p": (script("tf.math.log(tf.abs(t) + k)"), "may round differently"),
    "cast divisor": (script("t / tf.cast(k, tf.float32)"), "may round differently"),
    "changed global": (
        script("t * scale > k", each("scale = i * 2.0"), "scale = 0.0"),
        "`scale = i * 2.0` changes",
    ),
    "changed later": (
        script("t * scale > k", f"{EACH}\nscale = 9.0\n{EACH.replace('(7)', '(-7, 0)')}", "scale = 0.1"),
        "`scale = 9.0` changes",
    ),
    "changed array": (
        script("t + shift > k", each("shift.fill(i)"), "shift = np.zeros(3, 'float32')"),
        "could not be shown",
    ),
    "changed list": (
        script("t * scales[-1] > k", each("scales.append(i)"), "scales = []"),
        "could not be shown",
    ),
    "changed attribute": (
        script("t * box.scale > k", each("box.grow()"), BOX),
        "`self.scale += 1.0` changes",
    ),
    "counter": (script("global calls\ncalls += 1\nreturn t * k, calls", setup="calls = 0"), "`global calls`"),
    "property": (script("t * k, settings.noise", setup=SETTINGS), "`settings.noise` could not be shown"),
    "open divisor": (script("t / tf.cast(tf.shape(t)[0], tf.float32)", GROWING), "may round differently"),
}
# Nothing shows that the fix leaves these alone.
UNPROVEN = {
    "two operations": (script("t * k * 0.3"), "may round differently"),
    "layer": (
        script("layer(t, training=True), t * k", setup="layer = tf.keras.layers.Dropout(0.5)"),
        "`layer(t, training=True)`",
    ),
    "open layer": (
        script("layer(t)", GROWING, "layer = tf.keras.layers.Dense(2)"),
        "`layer(t)` could not be shown",
    ),
    "dropout": (script("tf.nn.dropout(t, 0.5), t * k"), "`tf.nn.dropout(t, 0.5)` could not be shown"),
    "print": (script("print('step')\nreturn t * k"), "`print('step')` could not be shown"),
    "power": (script("t * k", EACH.replace("t, i", "t, 999**i")), "may pass 2**53"),
    "growing": (script("t * k", "n = 1\n" + each("n *= 999").replace("t, i", "t, n")), "may pass 2**53"),
    "growing counter": (
        script("t * k", within("for n in range(2, 9):", each("n *= 999").replace("t, i", "t, n"))),
        "may pass 2**53",
    ),
    "library setting": (
        script("tf.multiply(t, os.scale), t > k", each("os.scale = i"), "import os"),
        "`os.scale` could not be shown",
    ),
    "half": (script("tf.cast(t, tf.float16) * k"), "converted to float16"),
    "tape outside": (
        script("tf.reduce_mean(weights) * k", within("with tf.GradientTape():")),
        "may take a gradient",
    ),
    "xla": (
        script("t * k").replace("@tf.function", "@tf.function(jit_compile=True)"),
        "may round differently",
    ),
    "a writer for each": (script(LOG, each(NEW_WRITER + ".set_as_default()")), "keeps the writer"),
    "a writer inside": (
        script(LOG, f"for i in range(7):\n    with {NEW_WRITER}.as_default():\n        step(t, i)"),
        "keeps the writer",
    ),
    "two dtypes": (
        script("t * k", within("def run(t):") + "\nrun(t)\nrun(tf.cast(t, tf.float64))"),
        "another dtype in another call",
    ),
    "any callee": (
        script("t * k", within("def run(step):") + "\nrun(step)\nrun(print)"),
        "may call other functions",
    ),
}


def fixes(project, source):
    found = [finding["fix"] for finding in project.check(source) if finding["fix"]]
    assert found, project.run("check").stdout
    return found


@pytest.mark.parametrize("name", PROVEN)
def test_proven_fix_is_safe(project, name):
    (found,) = fixes(project, PROVEN[name])
    assert (found.get("unsafe_because"), found["applicability"]) == (None, "safe")


@pytest.mark.parametrize("name", CHANGING | UNPROVEN)
def test_unproven_fix_is_unsafe_and_says_why(project, name):
    source, reason = (CHANGING | UNPROVEN)[name]
    for found in fixes(project, source):
        assert found["applicability"] == "unsafe"
        assert reason in found["unsafe_because"]
        assert f"--unsafe-fixes`, since {found['unsafe_because']}" in project.run("check", "--fix").stdout
    assert project.read() == source


def test_a_test_may_count_traces(project):
    (found,) = fixes(project, {"test_step.py": PROVEN["reduced"]})
    assert (found["applicability"], "may count traces" in found["unsafe_because"]) == ("unsafe", True)
