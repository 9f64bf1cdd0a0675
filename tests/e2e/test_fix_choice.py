"""Which fix a finding gets, or why it gets none. The oracle runs FIXED_PROGRAMS before and after the fix."""

import re
import textwrap

import pytest

PROGRAM = """\
import time

import tensorflow as tf

total = tf.Variable(0.0)
names = list("abcdefgh")
table = dict(enumerate(names))


def scaled(x, factor):
    return x * factor


@tf.function{options}
def step(t, k):
{body}


for i in range(1, 7):
    step(tf.constant([0.3, 1.7, 2.9, 4.1, 5.3, 6.7, 7.9, 9.1]), {argument})
"""


def program(body, argument="i", options=""):
    body = textwrap.indent(body if "return" in body else f"return {body}", "    ")
    return PROGRAM.format(body=body, argument=argument, options=options)


BRANCH = "if k % 2 == 0:\n    t = t * 2.0\nreturn t"
REPEAT = "for _ in range(k):\n    t = t * 0.5\nreturn t"
GUARD = "if not tf.is_tensor(k):\n    raise TypeError(f'{k} is no tensor')\nreturn t * k"
SUMMARY = "with writer.as_default():\n    tf.summary.scalar('first', t[0], step=k)\nreturn t"
WRITER = "writer = tf.summary.create_file_writer('logs')"
PLAIN, FLOAT = "tf.constant(i)", "tf.constant(i, tf.float32)"
# A program, what its argument becomes, and whether that is safe.
WRAPPED = {
    "branch": (program(BRANCH), PLAIN, False),
    "both branches": (program("if k > 3:\n    y = t + 1.0\nelse:\n    y = -t\nreturn y"), PLAIN, False),
    "loop": (program(REPEAT), PLAIN, False),
    "index": (program("t[k]"), PLAIN, True),
    "slice": (program("t[:k]"), PLAIN, False),
    "reshape": (program("tf.reshape(tf.ones(60), [k, -1])"), PLAIN, False),
    "top_k": (program("tf.math.top_k(t, k).values"), PLAIN, False),
    "one_hot": (program("tf.one_hot(0, k)"), PLAIN, False),
    "axis": (program("tf.reduce_sum(tf.ones([2, 3]), axis=k % 2)"), PLAIN, False),
    "zeros": (program("tf.zeros([k])"), PLAIN, False),
    "dropout": (program("tf.nn.dropout(t, k)", "i / 10"), "tf.constant(i / 10, tf.float32)", False),
    "product": (program("t * k"), FLOAT, True),
    "random": (program("tf.random.normal([2]) * k"), FLOAT, False),
    "divisor": (program("t / k"), FLOAT, False),
    "assign": (program("total.assign(k)\nreturn t"), FLOAT, True),
    "times a float": (program("t + k * 0.5"), FLOAT, False),
    "exponent": (program("t * 0.9**k"), FLOAT, False),
    "halved": (program("t * (k / 2)"), FLOAT, False),
    "helper": (program("scaled(t, factor=k)"), FLOAT, True),
    "cast": (program("t * tf.cast(k, tf.float32)"), PLAIN, True),
    "int64": (program("tf.cast(t, tf.int64) + k"), "tf.constant(i, tf.int64)", True),
    "summary": (
        program(SUMMARY).replace("total = tf.Variable(0.0)", WRITER),
        "tf.constant(i, tf.int64)",
        True,
    ),
    "float64": (program("tf.cast(t, tf.float64) * k", "i / 7"), "tf.constant(i / 7, tf.float64)", True),
    "tuple": (program("tf.ones(k)", "(i, 2)"), "tf.constant((i, 2))", False),
    "guard": (program(GUARD), FLOAT, True),
}
REFUSED = {
    "list index": (program("names[k]"), "an index into something that is no tensor"),
    "dict key": (program("table[k]"), "a dictionary key"),
    "format": (program('f"{k:.2f}"'), "puts it in a string"),
    "f-string": (program('f"s{k}"'), "puts it in a string"),
    "min": (program("t * min(k, 3)"), "`min(k, 3)` needs a Python value"),
    "split": (program("tf.split(tf.ones(60), k)"), "needs a Python value"),
    "constant": (program("tf.constant(k)"), "`tf.constant(k)` needs a Python value"),
    "seed": (program("tf.nn.dropout(t, 0.5, seed=k)"), "needs a Python value"),
    "comprehension": (program("[t for _ in range(k)]"), "`range(k)` needs a Python value"),
    "append": (program("a = []\nfor _ in range(k):\n    a.append(t)\nreturn a"), "graph control flow"),
    "growing": (program("for _ in range(k):\n    t = tf.concat([t, t], 0)\nreturn t"), "graph control flow"),
    "counter": (program("for j in range(k):\n    t = t * j\nreturn t"), "graph control flow"),
    "one branch": (program("if k:\n    y = t\nreturn y"), "graph control flow"),
    "another dtype": (program("if k > 2:\n    t = tf.cast(t, tf.int32)\nreturn t"), "graph control flow"),
    "loop without AutoGraph": (program(REPEAT, options="(autograph=False)"), "AutoGraph is off"),
    "branch without AutoGraph": (program(BRANCH, options="(autograph=False)"), "AutoGraph is off"),
    "float without AutoGraph": (program("t * float(k)", options="(autograph=False)"), "needs a Python value"),
    "isinstance": (program("t if isinstance(k, int) else -t"), "another answer"),
    "repeated list": (program("[t] * k"), "something that is no tensor"),
    "clock": (program("t * k", "time.time()"), "seven digits"),
    "comparison as a number": (program("t * (k > 3)"), "a comparison of it"),
    "two dtypes": (program("t * k, tf.cast(t, tf.int64) + k"), "needs int64, and another use needs float32"),
    "index and factor": (program("t[k] * k"), "both as an integer and as a float"),
    "static shape": (program("t / t[:k].shape[0]"), "reads a static shape"),
    "unpacked tuple": (program("a, b = k\nreturn t * a", "(i, 2)"), "could not be followed"),
    "starred": (program("t * k", "*[i][:1]"), "does not go straight"),
}

STEP = "@tf.function\ndef step(x, k):\n    return x * k\n"
ONES = "import tensorflow as tf\n\nones = tf.ones(2)\n" + STEP
CALLS = "for i in range(6):\n    step(ones, i)\n"
HOISTED = """\
import tensorflow as tf

def double(x):
    return x * 2

for i in range(6):
{made}
    step(tf.fill([2], float(i)))
"""
DEFINED = "    @tf.function\n    def step(x):  # doubles\n        return x * 2"
HOISTS = {"definition": DEFINED, "assignment": "    step = tf.function(double)"}
SHAPES = """\
import tensorflow as tf

@tf.function{options}
def total(x):
    return {result}

for n in range(1, 7):
    total(tf.ones([n, 3]))
"""
SIGNATURE = "input_signature=[tf.TensorSpec([None, 3], tf.float32)]"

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
NEW_WRITER = "tf.summary.create_file_writer(f'logs/{i}')"
GRADIENT = """\
with tf.GradientTape() as tape:
    loss = k * tf.reduce_mean(weights**2)
return tape.gradient(loss, weights)"""
SETTINGS = "class Settings:\n    @property\n    def noise(self):\n        return np.random.rand()\nsettings = Settings()"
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

INLINE = "import tensorflow as tf\n\ndef double(x):\n    return x * 2\n\n{}"
METHOD = """\
import tensorflow as tf

class Model(tf.Module):
    def __init__(self):
        self.total = tf.Variable(0.0)

    def add(self, x):
        return self.total.assign_add(x)

    def fit(self):
{}
Model().fit()
"""
# A program, with its loop before and after.
MOVES = {
    "inline": (
        INLINE,
        "for i in range(6):\n    y = tf.function(double)(tf.fill([2], i))\n",
        "traced_double = tf.function(double)\nfor i in range(6):\n    y = traced_double(tf.fill([2], i))\n",
    ),
    "method": (
        METHOD,
        "        for i in range(6):\n            tf.function(self.add, autograph=False)(tf.ones([]))\n",
        "        traced_add = tf.function(self.add, autograph=False)\n        for i in range(6):\n            traced_add(tf.ones([]))\n",
    ),
    "while": (
        INLINE,
        "n = 0\nwhile n < 6:\n    step = tf.function(double)\n    step(tf.fill([2], n))\n    n += 1\n",
        "n = 0\nstep = tf.function(double)\nwhile n < 6:\n    step(tf.fill([2], n))\n    n += 1\n",
    ),
    "two loops": (
        INLINE,
        "for i in range(9):\n    for j in range(5):\n        step = tf.function(double)\n        step(tf.fill([2], i * j))\n",
        "step = tf.function(double)\nfor i in range(9):\n    for j in range(5):\n        step(tf.fill([2], i * j))\n",
    ),
    "comments": (
        INLINE,
        "# Train.\nfor i in range(6):\n    # Compile.\n    step = tf.function(double)\n    step(tf.fill([2], i))\n",
        "# Compile.\nstep = tf.function(double)\n# Train.\nfor i in range(6):\n    step(tf.fill([2], i))\n",
    ),
    "variable": (
        INLINE,
        "v = tf.Variable(1.0)\nfor i in range(6):\n    @tf.function\n    def step():\n        return v.assign(double(v))\n    step()\n",
        "v = tf.Variable(1.0)\n@tf.function\ndef step():\n    return v.assign(double(v))\nfor i in range(6):\n    step()\n",
    ),
    "then a tensor": (
        INLINE,
        "x = tf.ones(2)\nfor i in range(6):\n    step = tf.function(lambda x, k: x * k)\n    step(x, i)\n",
        "x = tf.ones(2)\nstep = tf.function(lambda x, k: x * k)\nfor i in range(6):\n    step(x, tf.constant(i, tf.float32))\n",
    ),
}

FIXED_PROGRAMS = (
    {name: source for name, (source, _, _) in WRAPPED.items()}
    | {f"proven {name}": source for name, source in PROVEN.items()}
    | {f"hoisted {name}": HOISTED.format(made=made) for name, made in HOISTS.items()}
    | {f"hoisted {name}": frame.format(loop) for name, (frame, loop, _) in MOVES.items()}
)


def fix(project, name="main.py"):
    project.run("check", "--fix", "--unsafe-fixes")
    return project.read(name)


def refusal(project, files):
    """The reason that the report gives for the one finding, whose file `--fix` must leave alone."""
    (finding,) = project.check(files)
    before = project.read()
    assert not finding["fix"]
    assert fix(project) == before
    reason = re.search("no automatic fix: (.*)", project.run("check").stdout)[1]
    assert reason in [finding.get("no_fix") for finding in project.report()["findings"]]
    return reason


@pytest.mark.parametrize("name", WRAPPED)
def test_argument_is_wrapped(project, name):
    source, argument, is_safe = WRAPPED[name]
    (finding,) = project.check(source)
    assert finding["fix"], project.run("check").stdout
    assert finding["fix"]["applicability"] == ("safe" if is_safe else "unsafe")
    assert fix(project).endswith(f"9.1]), {argument})\n")
    assert project.report()["findings"] == []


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


@pytest.mark.parametrize("name", REFUSED)
def test_refusal_says_why(project, name):
    source, reason = REFUSED[name]
    assert reason in refusal(project, source)


@pytest.mark.parametrize(
    ("imports", "argument"),
    [
        ("import tensorflow", "tensorflow.constant(i, tensorflow.float32)"),
        ("import os, tensorflow as flow  # graphs", "flow.constant(i, flow.float32)"),
        ("import tensorflow.compat.v2 as tf2", "tf2.constant(i, tf2.float32)"),
        ("from tensorflow import constant", 'constant(i, "float32")'),
    ],
)
def test_fix_uses_the_spelling_of_the_calling_file(project, imports, argument):
    project.write({"model.py": ONES, "main.py": f"{imports}\nfrom model import ones, step\n{CALLS}"})
    assert fix(project).endswith(f"step(ones, {argument})\n")


@pytest.mark.parametrize(
    "code",
    [
        CALLS,
        "import typing\nif typing.TYPE_CHECKING:\n    import tensorflow as tf\n" + CALLS,
        "def other():\n    import tensorflow as tf\n" + CALLS,
        "import tensorflow as tf\ndef run(tf):\n" + textwrap.indent(CALLS, "    ") + "run(0.5)\n",
    ],
    ids=["no import", "only for types", "in another function", "shadowed"],
)
def test_no_fix_without_a_name_for_tensorflow(project, code):
    files = {"model.py": ONES, "main.py": "from model import ones, step\n" + code}
    assert "does not import the framework" in refusal(project, files)


def test_forwarded_arguments_are_wrapped_one_by_one(project):
    loop = (
        "strategy = tf.distribute.get_strategy()\nfor i in range(6):\n    pair = (ones, i)\n    strategy.run"
    )
    project.write(ONES + loop + "(step, (ones,), {'k': i})\n")
    assert fix(project).endswith(f"{{'k': {FLOAT}}})\n")
    for arguments in ("pair", "args=pair"):
        assert "does not go straight" in refusal(project, f"{ONES}{loop}(step, {arguments})\n")


def test_concrete_function_keeps_its_inputs(project):
    calls = CALLS.replace("step(", "step.get_concrete_function(")
    assert "one more input" in refusal(project, ONES + calls)


@pytest.mark.parametrize(
    ("options", "fixed"),
    [
        ("", f"({SIGNATURE})"),
        ("()", f"({SIGNATURE})"),
        ("(autograph=(False))", f"(autograph=(False), {SIGNATURE})"),
        ("(autograph=False,)", f"(autograph=False, {SIGNATURE})"),
    ],
)
def test_signature_joins_the_options(project, options, fixed):
    project.write(SHAPES.format(options=options, result="tf.shape(x)"))
    assert fix(project) == SHAPES.format(options=fixed, result="tf.shape(x)")


@pytest.mark.parametrize(
    ("other", "option"),
    [
        ("tf.ones([2, 3])", SIGNATURE),
        ("tf.ones([2, 4])", SIGNATURE.replace("3]", "None]")),
        ("tf.ones([2])", "reduce_retracing=True"),
        ("tf.ones([2, 3], tf.int32)", "reduce_retracing=True"),
    ],
)
def test_signature_fits_every_call(project, other, option):
    project.write(SHAPES.format(options="", result="x") + f"total({other})\n")
    assert f"@tf.function({option})\n" in fix(project)


def test_shapes_stay_closed_when_the_body_reads_them(project):
    assert "static shape" in refusal(project, SHAPES.format(options="", result="x / x.shape[0]"))


@pytest.mark.parametrize("made", HOISTS.values(), ids=HOISTS)
def test_function_is_moved_above_the_loop(project, made):
    (finding,) = project.check(HOISTED.format(made=made))
    assert (finding["code"], finding["fix"]["applicability"]) == ("RT201", "unsafe")
    loop = "for i in range(6):\n"
    assert fix(project) == HOISTED.replace(loop + "{made}\n", f"{textwrap.dedent(made)}\n{loop}")
    assert project.report()["findings"] == []


@pytest.mark.parametrize(("frame", "before", "after"), MOVES.values(), ids=MOVES)
def test_what_is_moved_and_where(project, frame, before, after):
    project.write(frame.format(before))
    assert fix(project) == frame.format(after)
    assert project.report()["findings"] == []


def test_function_stays_when_the_loop_changes_what_it_reads(project):
    source = HOISTED.format(made="    factor = i\n    step = tf.function(double)").replace(
        "x * 2", "x * factor"
    )
    assert "a name that the loop changes" in refusal(project, source)


@pytest.mark.parametrize(
    ("made", "reason"),
    [
        (DEFINED.replace("x * 2", "x * i"), "a name that the loop changes"),
        (DEFINED.replace("(x)", "(x, i=i)"), "a name that the loop changes"),
        ("    double = step = tf.function(double)", "a name that the loop changes"),
        ("    with tf.device('cpu'):\n        step = tf.function(double)", "not a statement of its own"),
        ("    step = tf.function(double); print(i)", "cannot be moved"),
        (DEFINED.replace("x * 2", 'x, """a\n        b"""'), "cannot be moved"),
        ("    step = abs\n    traced_double = tf.function(double)(tf.ones(2))", "`traced_double` is taken"),
    ],
    ids=["captures", "default", "wraps itself", "nested", "shares a line", "long string", "name taken"],
)
def test_function_stays_in_the_loop(project, made, reason):
    assert reason in refusal(project, HOISTED.format(made=made))


@pytest.mark.parametrize(
    "source",
    [ONES + CALLS, SHAPES.format(options="", result="x"), HOISTED.format(made=DEFINED)],
    ids=["tensor", "shapes", "hoisting"],
)
def test_report_describes_the_fix_once(project, source):
    (finding,) = project.check(source)
    assert project.run("check").stdout.count(finding["fix"]["message"]) == 1
