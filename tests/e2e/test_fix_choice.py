"""Which fix a finding gets, or why it gets none. The oracle runs FIXED_PROGRAMS before and after the fix."""

import re
import textwrap

import pytest

from support.programs import notebook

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

DOUBLE = "import tensorflow as tf\n\ndef double(x):\n    return x * 2\n\n"
# As patches: the fix takes away the lines with `-` and adds those with `+`.
MOVES = {
    "inline": """
        +traced_double = tf.function(double)
         for i in range(6):
        -    y = tf.function(double)(tf.fill([2], i))
        +    y = traced_double(tf.fill([2], i))
    """,
    "method": """
         class Model(tf.Module):
             def __init__(self):
                 self.total = tf.Variable(0.0)
             def add(self, x):
                 return self.total.assign_add(x)
             def fit(self):
        +        traced_add = tf.function(self.add, autograph=False)
                 for i in range(6):
        -            tf.function(self.add, autograph=False)(tf.ones([]))
        +            traced_add(tf.ones([]))
         Model().fit()
    """,
    "while": """
         n = 0
        +step = tf.function(double)
         while n < 6:
        -    step = tf.function(double)
             step(tf.fill([2], n))
             n += 1
    """,
    "two loops": """
        +step = tf.function(double)
         for i in range(9):
             for j in range(5):
        -        step = tf.function(double)
                 step(tf.fill([2], i * j))
    """,
    "comments": """
        +# Compile.
        +step = tf.function(double)
         # Train.
         for i in range(6):
        -    # Compile.
        -    step = tf.function(double)
             step(tf.fill([2], i))
    """,
    "after a string": """
         notes = '''
         # Results'''
        +step = tf.function(double)
         for i in range(6):
        -    step = tf.function(double)
             step(tf.fill([2], i))
    """,
    "variable": """
         v = tf.Variable(1.0)
        +@tf.function
        +def step():
        +    return v.assign(double(v))
         for i in range(6):
        -    @tf.function
        -    def step():
        -        return v.assign(double(v))
             step()
    """,
    "then a tensor": """
         x = tf.ones(2)
        +step = tf.function(lambda x, k: x * k)
         for i in range(6):
        -    step = tf.function(lambda x, k: x * k)
        -    step(x, i)
        +    step(x, tf.constant(i, tf.float32))
    """,
}


def side(patch, sign):
    lines = textwrap.dedent(patch).strip("\n").splitlines()
    return DOUBLE + "".join(line[1:] + "\n" for line in lines if line[0] in (" ", sign))


FIXED_PROGRAMS = (
    {name: source for name, (source, _, _) in WRAPPED.items()}
    | {f"hoisted {name}": HOISTED.format(made=made) for name, made in HOISTS.items()}
    | {f"hoisted {name}": side(patch, "-") for name, patch in MOVES.items()}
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


def test_a_loop_that_a_caller_may_trace_is_left_alone(project):
    loop = """
        def shrink():
            x, k = tf.ones(2), 0.0
            while tf.norm(x) > 0.1:
                k += 0.01
                x = step(x, k)
    """
    assert "a tensor already" in refusal(project, ONES + textwrap.dedent(loop))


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


@pytest.mark.parametrize("patch", MOVES.values(), ids=MOVES)
def test_what_is_moved_and_where(project, patch):
    project.write(side(patch, "-"))
    assert fix(project) == side(patch, "+")
    assert project.report()["findings"] == []


@pytest.mark.parametrize("magic", ["", "%%time\n"])
def test_function_is_moved_within_its_cell(project, magic):
    loop, made, use = "for i in range(6):\n", "step = tf.function(double)\n", "    step(tf.ones(2))\n"
    first = DOUBLE + "# The end.\n"
    project.write({"a.ipynb": notebook(first, f"{magic}{loop}    {made}{use}")})
    assert fix(project, "a.ipynb") == notebook(first, magic + made + loop + use).decode()


def test_function_that_holds_a_magic_stays(project):
    source = HOISTED.format(made=DEFINED.replace("return", "%ls\n        return"))
    (finding,) = project.check({"a.ipynb": notebook(source)})
    assert (finding["fix"], finding["no_fix"]) == (None, "its lines cannot be moved as they are")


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
