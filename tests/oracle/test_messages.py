"""Records against what the real frameworks print."""

import functools
import json
import re

import pytest

from oracle import observe
from support.cases import load_cases
from support.paths import ROOT

pytestmark = [pytest.mark.oracle, pytest.mark.xdist_group("labels")]

BUILT_IN = {
    record["id"]: record
    for path in sorted((ROOT / "corpus" / "records").glob("*.json"))
    for record in json.loads(path.read_text("utf-8"))
}
TF = "import math, weakref\nimport numpy as np\nimport tensorflow as tf\nx = tf.ones(3)\n"
JAX = "import jax\nimport numpy as np\nx = np.ones(3)\n"
TORCH = "import torch\nx = torch.ones(3)\njit = lambda f, **k: torch.compile(f, backend='eager', **k)\n"
SIGNED = TF + "tf.function(lambda {}: 0, input_signature={})(x)"
SPEC = "tf.TensorSpec([2])"
GUARD = "steps should be an Tensor. Python object may cause retracing."

# Each record, and programs that make the framework print its message.
PROGRAMS = {
    "tensorflow/graph-mode-retracing-warning": [TF + "f = tf.function(lambda n: 0)\nfor i in range(5): f(i)"],
    "6495f50019eb1901": [TF + f"@tf.function\ndef f(steps):\n    raise ValueError({GUARD!r})\nf(1)"],
    "tensorflow/unhashable-argument": [TF + "tf.function(lambda a: 0)({1})"],
    "tensorflow/weakref-argument": [TF + "tf.function(lambda a: 0)(weakref.ref(x))"],
    "tensorflow/object-array-argument": [TF + "tf.function(lambda a: 0)(np.array([1, None]))"],
    "tensorflow/keras-tensor-argument": [
        TF + f"import {keras}\ntf.function(lambda a: 0)({keras}.Input((2,)))"
        for keras in ("keras", "tf_keras")
    ],
    "tensorflow/variable-created-in-trace": [TF + "tf.function(lambda: tf.Variable(1.0))()"],
    "tensorflow/signature-rejects-call": [SIGNED.format("a", f"[{SPEC}]")],
    "tensorflow/invalid-input-signature": [
        SIGNED.format("a, b", f"[{SPEC}]"),
        SIGNED.format("a", f"[{SPEC}] * 2"),
        SIGNED.format("a, *, b", f"[{SPEC}]"),
        SIGNED.format("a", "[3]"),
        SIGNED.format("a", SPEC),
    ],
    "tensorflow/symbolic-tensor-has-no-value": [
        TF + f"tf.function(lambda t: t.{method}())(x)" for method in ("numpy", "item", "tolist")
    ],
    "tensorflow/variable-numpy-in-trace": [TF + "v = tf.Variable(1.0)\ntf.function(lambda: v.numpy())()"],
    "tensorflow/symbolic-tensor-to-numpy": [TF + "tf.function(lambda t: np.mean(t))(x)"],
    "tensorflow/symbolic-tensor-as-number": [
        TF + f"tf.function(lambda t: {call}(t), autograph=False)(tf.constant(1))"
        for call in ("math.exp", "float", "range")
    ],
    "tensorflow/symbolic-tensor-as-bool": [TF + "tf.function(lambda t: bool(t))(x[0])"],
    "tensorflow/iterating-symbolic-tensor": [TF + "tf.function(lambda t: [v for v in t])(x)"],
    "tensorflow/predict-in-trace": [
        TF + "import tf_keras\nm = tf_keras.Sequential()\ntf.function(lambda t: m.predict(t))(x)"
    ],
    "tensorflow/tensor-out-of-scope": [
        TF
        + "@tf.function\ndef f():\n    o = []\n    for i in tf.range(3): o.append(i * 2)\n    return o\nf()"
    ],
    "tracing/endless-recursion": [
        TF + "@tf.function\ndef f(n):\n    return f(n - 1) if n > 0 else n\nf(tf.constant(3))",
        JAX + "@jax.jit\ndef f(n):\n    return jax.lax.cond(n > 0, lambda: f(n - 1), lambda: n)\nf(3)",
    ],
    "jax/recompilation": [JAX + "for i in range(5): jax.jit(lambda a: a)(x)"],
    "jax/tracing-cache-miss": [JAX + "for i in range(5): jax.jit(lambda a: a)(x)"],
    "jax/argument-is-not-an-array": [JAX + "jax.jit(lambda a: 0)('text')"],
    "jax/unhashable-static-argument": [JAX + "jax.jit(lambda a: 0, static_argnums=0)([1])"],
    "jax/invalid-static-argnums": [JAX + "jax.jit(lambda a: 0, static_argnums=3)"],
    "jax/invalid-static-argnames": [JAX + "jax.jit(lambda a: 0, static_argnames='b')"],
    "jax/tracer-as-bool": [JAX + "jax.jit(lambda a: 1 if a else 2)(True)"],
    "jax/concrete-value-expected": [JAX + "jax.jit(lambda a: float(a))(1.0)"],
    "jax/tracer-to-numpy": [JAX + "jax.jit(lambda a: np.exp(a))(1.0)"],
    "jax/tracer-as-integer": [JAX + "jax.jit(lambda n: range(n))(1)"],
    "jax/traced-shape": [JAX + "jax.jit(lambda n: jax.numpy.zeros(n))(1)"],
    "jax/traced-slice": [JAX + "jax.jit(lambda a, n: a[:n])(x, 1)"],
    "jax/traced-boolean-index": [JAX + "jax.jit(lambda a: a[a > 0])(x)"],
    "jax/leaked-tracer": [JAX + "kept = []\njax.jit(lambda a: kept.append(a * 2))(x)\nkept[0] + 1"],
    "torch/recompile-limit": [
        TORCH + "f = jit(lambda a, k: a * k, dynamic=False)\nfor i in range(10): f(x, i)"
    ],
    "torch/recompile-limit-fullgraph": [
        TORCH + "f = jit(lambda a, k: a * k, dynamic=False, fullgraph=True)\nfor i in range(10): f(x, i)"
    ],
    "torch/recompilation": [TORCH + "f = jit(lambda a, k: a * k)\nfor i in range(3): f(x, i)"],
    "torch/graph-break": [TORCH + f"jit(lambda a: {body})(x)" for body in ("a.sum().item()", "print(a + 1)")],
    "torch/unsupported-in-fullgraph": [TORCH + "jit(lambda a: a if a.sum() > 0 else -a, fullgraph=True)(x)"],
}
CASES = {case.name: case for case in load_cases()}


@functools.cache
def program_outputs():
    sources = sorted({source for sources in PROGRAMS.values() for source in sources})
    seen = observe([{"main.py": source} for source in sources])
    return {source: run.output for source, run in zip(sources, seen, strict=True)}


@functools.cache
def case_outputs():
    seen = observe([case.files for case in CASES.values()])
    return {name: run.output for name, run in zip(CASES, seen, strict=True)}


def triage(project, log):
    return project.run("triage", "-", "--output-format", "json", stdin=log).json["events"]


def test_every_pattern_has_a_program():
    assert PROGRAMS.keys() == {name for name, record in BUILT_IN.items() if "regex" in record}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_real_message_finds_its_record(project, name):
    for source in PROGRAMS[name]:
        events = triage(project, program_outputs()[source])
        assert name in [event["records"][0]["id"] for event in events if event["records"]], source


def is_printed(record, log):
    return "regex" in record and re.search(record["regex"], log)


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case.marks])
def test_a_finding_links_what_the_run_printed_and_the_log_leads_back_to_it(project, name):
    case, log = CASES[name], case_outputs()[name]
    findings = (
        project.check(case.files, "--strict") if "RT106" in str(case.marks) else project.check(case.files)
    )
    assert findings
    events = triage(project, log)
    printed = [BUILT_IN[record["id"]] for event in events for record in event["records"]]
    for finding in findings:
        linked = [BUILT_IN[record["id"]] for record in finding["records"]]
        assert linked
        if any(finding["code"] in record["rules"] for record in printed):
            assert any(is_printed(record, log) for record in linked), (finding["code"], linked[0]["id"])
    codes = {mark.code for mark in case.marks if not mark.is_note}
    if any(codes.intersection(record["rules"]) for record in printed):
        firsts = [event["findings"][0] for event in events if event["findings"]]
        assert any(mark.is_met_by(finding) for mark in case.marks for finding in firsts)
