"""What is worth parsing: everything that can reach a tracer, however it is imported, and little else."""

import pytest

STEP = "import tensorflow as tf\n\n@tf.function\ndef step(x):\n    return x\n"
# Only code that is parsed can be a problem.
UNPARSED = "    1 +* 2\n"


def trainer(imports, call):
    return f"{imports}\n\ndef train():\n    for i in range(9):\n        {call}(i)\n"


@pytest.mark.parametrize(
    ("package", "imports", "call"),
    [
        ("", "from lib.steps import step", "step"),
        ("", "from lib.steps import *", "step"),
        ("", "import lib.steps", "lib.steps.step"),
        ("", "import lib.steps as s", "s.step"),
        ("", "from lib import steps as s", "s.step"),
        ("from .steps import step", "from lib import step", "step"),
        ("from .steps import step", "import lib.steps", "lib.step"),
        ("from .steps import *", "from lib import *", "step"),
        ("from .steps import step as once", "from lib import once as twice", "twice"),
        ("from .steps import step as once", "import lib", "lib.once"),
        ("from . import steps as renamed", "from lib import renamed", "renamed.step"),
        ("from . import steps\nassigned = steps.step", "from lib import assigned", "assigned"),
        ("", "import other as s\nimport lib.steps as s", "s.step"),
    ],
)
def test_a_name_is_followed_through_imports(project, package, imports, call):
    files = {"lib/__init__.py": package, "lib/steps.py": STEP, "other.py": "def step(x):\n    return x\n"}
    project.write({**files, "main.py": trainer(imports, call)})
    (finding,) = project.report("--isolated")["findings"]
    assert (finding["path"], finding["traces"]) == ("main.py", 9)


@pytest.mark.parametrize(
    ("imports", "call", "is_parsed"),
    [
        ("from steps import step", "step", True),
        ("import steps\nfrom other import step", "step", False),
        ("import steps, other", "other.step", False),
        ("import steps\nfrom other import *", "step", False),
        ("import torch", "torch.compile", True),
        ("import torch", "torch.jit.script", False),
        ("from jax.lax import *", "map", True),
        ("from ctypes import *", "map", False),
    ],
)
def test_a_namesake_of_a_tracer_is_not_parsed(project, imports, call, is_parsed):
    files = {"steps.py": STEP, "other.py": "def step(x):\n    return x\n"}
    project.write({**files, "main.py": trainer(imports, call) + UNPARSED})
    assert bool(project.report("--isolated")["problems"]) == is_parsed


@pytest.mark.parametrize(("callers", "is_parsed"), [(10, True), (50, False)])
def test_a_dense_web_of_callers_is_cut_short(project, callers, is_parsed):
    hub = "from steps import step\n\ndef hub(x):\n    step(x)\n"
    far = "from hub import hub\n\ndef far(x):\n    hub(x)\n"
    far += "".join(f"def farther{n}(x):\n    far(x)\n" for n in range(callers))
    files = {f"far{n}.py": far for n in range(50)}
    files["far0.py"] += "def broken(x):\n    far(x)\n" + UNPARSED
    project.write(
        {**files, "steps.py": STEP, "hub.py": hub, "main.py": trainer("from steps import step", "step")}
    )
    report = project.report("--isolated")
    assert [finding["path"] for finding in report["findings"]] == ["main.py"]
    assert bool(report["problems"]) == is_parsed
