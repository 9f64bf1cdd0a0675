"""Under the real framework, a fixed program is stable, raises nothing and computes what it did before."""

import math
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest

from e2e.test_fix_choice import FIXED_PROGRAMS
from e2e.test_fix_safety import CHANGING, PROVEN
from oracle import RETRACES_AT, observe
from oracle.observation import Program, Tensor
from support import Project
from support.cases import load_cases

pytestmark = [pytest.mark.oracle, pytest.mark.xdist_group("fixes")]
CASES = load_cases()
ROUNDING = {"rel_tol": 1e-4, "abs_tol": 1e-5}
EXACT = {"rel_tol": 0, "abs_tol": 0}


@dataclass(frozen=True)
class Change:
    before: Program
    after: Program
    after_twice: Program
    is_safe: bool


def fixed(program, *options):
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder).resolve())
        project.write({name: text.encode() for name, text in program.items()})
        result = project.run("check", "--isolated", "--fix", *options)
        assert result.returncode != 2, result.stderr
        return {name: project.read(name) for name in program}


def differences(before, after, tolerance):
    def is_same(old, new):
        if isinstance(old, float) and isinstance(new, float):
            return math.isclose(old, new, **tolerance) or (math.isnan(old) and math.isnan(new))
        return old == new

    if [(value.dtype, value.shape) for value in before] != [(value.dtype, value.shape) for value in after]:
        return ["the values differ in number, dtype or shape"]
    return [
        f"value {index}: {old} became {new}"
        for index, pair in enumerate(zip(before, after, strict=True))
        for old, new in zip(pair[0].items, pair[1].items, strict=True)
        if not is_same(old, new)
    ][:3]


@pytest.fixture(scope="module")
def changes(binary):
    programs = {case.name: case.files for case in CASES}
    programs |= {name: {"main.py": source} for name, source in FIXED_PROGRAMS.items()}
    programs |= {f"proven {name}": {"main.py": source} for name, source in PROVEN.items()}
    return {
        name: Change(before, after, fixed(after, "--unsafe-fixes"), is_safe=fixed(before) == after)
        for name, before in programs.items()
        if (after := fixed(before, "--unsafe-fixes")) != before
    }


@pytest.fixture(scope="module")
def runs(changes):
    programs = [program for change in changes.values() for program in (change.before, change.after)]
    seen = observe(programs, with_values=True)
    return dict(zip(changes, zip(seen[::2], seen[1::2], strict=True), strict=True))


def test_most_argument_hazards_get_a_fix(changes):
    names = [
        case.name
        for case in CASES
        if case.name.startswith("tensorflow")
        and any(mark.code in ("RT101", "RT102", "RT105") for mark in case.marks)
    ]
    with_fix = [name for name in names if name in changes]
    safe = sum(changes[name].is_safe for name in with_fix)
    print(f"{len(with_fix)} of {len(names)} cases get a fix: {safe} safe, {len(with_fix) - safe} unsafe")
    assert len(with_fix) >= 0.6 * len(names) > 0


def test_fixing_twice_changes_nothing(changes):
    assert [name for name, change in changes.items() if change.after_twice != change.after] == []


def test_fixed_programs_raise_nothing(runs):
    assert {name: str(after) for name, (_, after) in runs.items() if after.error} == {}


def test_fixed_programs_are_stable(runs):
    assert {name: str(after) for name, (_, after) in runs.items() if after.most_traces() >= RETRACES_AT} == {}


def test_fixed_programs_compute_the_same_values(changes, runs):
    found = {
        name: differences(before.values, after.values, EXACT if changes[name].is_safe else ROUNDING)
        for name, (before, after) in runs.items()
        if not before.error
    }
    assert {name: problems for name, problems in found.items() if problems} == {}


def test_the_doubts_about_unsafe_fixes_are_real():
    programs = [{"main.py": source} for source, _ in CHANGING.values()]
    seen = observe([*programs, *(fixed(program, "--unsafe-fixes") for program in programs)], with_values=True)
    assert [run.error for run in seen if run.error] == []
    pairs = zip(CHANGING, seen, seen[len(programs) :], strict=False)
    assert [
        name for name, before, after in pairs if not differences(before.values, after.values, EXACT)
    ] == []


def test_every_comparison_has_something_to_compare(runs):
    empty = {name for name, (_, after) in runs.items() if not after.error and not after.values}
    assert empty <= {"tensorflow/semantics/local/summary_step.py"}  # its one result goes to a no-op writer


def test_changed_values_are_noticed():
    source = """import numpy as np
import tensorflow as tf
total = tf.Variable(0.0)
@tf.function
def step(x):
    total.assign_add({added})
    return x * {factor}
step(tf.random.normal([2]) + np.random.rand())
"""
    variants = [(1.0, 2.0), ("0.5 + 0.5", 2.0), (1.5, 2.0), (1.0, 2.000001)]
    programs = [{"main.py": source.format(added=added, factor=factor)} for added, factor in variants]
    first, same, other_variable, rounded = (run.values for run in observe(programs, with_values=True))
    assert first[-1] == Tensor("float32", [], [1.0])
    assert not differences(first, same, EXACT)
    assert differences(first, other_variable, ROUNDING)
    assert differences(first, rounded, EXACT)
    assert not differences(first, rounded, ROUNDING)
