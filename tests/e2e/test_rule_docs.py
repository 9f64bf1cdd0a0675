"""Every rule has a page of the same form, whose example gets the rule and whose fix gets nothing."""

import re

import pytest

from support import codes
from support.rule_docs import rule_docs

HEADINGS = ["What it reports", "Why it matters", "Example", "Fix", "Per framework", "When it stays silent"]
STRICT_ONLY = {"RT106"}
each_doc = pytest.mark.parametrize("doc", rule_docs(), ids=lambda doc: doc.code)


def test_every_rule_has_a_page(project):
    listed = re.findall(r"^\s*(RT\d+)\s+(\S+)", project.run("rules").stdout, re.MULTILINE)
    assert listed == [(doc.code, doc.name) for doc in rule_docs()]


@each_doc
def test_form(doc):
    assert doc.path.stem == doc.name.replace("-", "_")
    assert list(doc.sections) == HEADINGS
    frameworks = re.findall(r"^- \*\*(\w+):", doc.sections["Per framework"], re.MULTILINE)
    assert frameworks == ["TensorFlow", "JAX", "PyTorch"]


@each_doc
def test_example_gets_the_rule(project, doc):
    case = doc.example("Example")
    (mark,) = case.marks
    findings = project.check(case.files, *["--strict"] * (doc.code in STRICT_ONLY))
    assert codes(findings) == [doc.code] == [mark.code]
    assert any(mark.covers(place["path"], place["line"]) for place in findings + findings[0]["why"])


@each_doc
def test_fix_gets_nothing(project, doc):
    assert project.check(doc.example("Fix").files, *["--strict"] * (doc.code in STRICT_ONLY)) == []
