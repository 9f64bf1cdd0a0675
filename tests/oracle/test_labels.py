"""Every case's label is true under the real framework, and the oracle notices one that is not."""

import pytest

from oracle import doubts, observe
from support.cases import Case, load_cases
from support.rule_docs import rule_docs

pytestmark = [pytest.mark.oracle, pytest.mark.xdist_group("labels")]
EXAMPLES = [doc.example(heading) for doc in rule_docs() for heading in ("Example", "Fix")]
CASES = load_cases() + EXAMPLES

LOOP = """import tensorflow as tf
double = tf.function(lambda x: x * 2)
double(tf.ones(2)){elsewhere}
for i in range(6):
    double({argument}){here}
"""
MISLABELLED = {
    "unmarked hazard": LOOP.format(argument="i", here="", elsewhere=""),
    "marked but harmless": LOOP.format(argument="tf.constant(i)", here="  # expect: RT101", elsewhere=""),
    "marked on the wrong line": LOOP.format(argument="i", here="", elsewhere="  # expect: RT101"),
    "marked as a mere note": LOOP.format(argument="i", here="  # expect: RT101 note", elsewhere=""),
    "clean but raises": LOOP.format(argument="{i}", here="", elsewhere=""),
    "raises for another reason": LOOP.format(argument="typo", here="  # expect: RT107", elsewhere=""),
    "silent effect not shown": LOOP.format(argument="1", here="  # expect: RT302", elsewhere=""),
}


@pytest.fixture(scope="module")
def observations():
    return dict(zip((case.name for case in CASES), observe([case.files for case in CASES]), strict=True))


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_label_is_true(case, observations):
    seen = observations[case.name]
    assert doubts(case, seen) == [], f"{seen}\n{seen.output[-2000:]}"


def test_wrong_labels_are_noticed():
    cases = [Case.from_sources(name, {"main.py": source}) for name, source in MISLABELLED.items()]
    seen = observe([case.files for case in cases])
    assert [case.name for case, run in zip(cases, seen, strict=True) if not doubts(case, run)] == []
    assert "5 out of the last 5 calls" in seen[0].output
