"""Every mark in corpus/cases is found, and no clean case gets a warning."""

import pytest

from support.cases import Case, load_cases


@pytest.mark.parametrize("case", load_cases(), ids=lambda case: case.name)
def test_case(project, case):
    project.write(case.files)
    report = project.report("--isolated")
    assert case.mistakes(report["findings"]) == []
    assert report["problems"] == []
    assert all(finding["records"] for finding in report["findings"])


@pytest.mark.parametrize(
    ("label", "change", "mistakes"),
    [
        ("# expect: RT101", {}, 0),
        ("# expect: RT102", {}, 0),
        ("# expect: RT201", {}, 1),
        ("# expect: RT101", {"line": 3}, 1),
        ("# expect: RT101", {"line": 3, "why": [{"path": "main.py", "line": 1}]}, 0),
        ("# expect: RT101", {"severity": "note"}, 1),
        ("# expect: RT101 note", {"severity": "note"}, 0),
        ("# expect: RT101 note", {}, 2),
        ("", {}, 1),
        ("", {"severity": "note"}, 0),
    ],
)
def test_scoring(label, change, mistakes):
    case = Case.from_sources("case", {"main.py": f"f(  {label}\n    i)\ng()\n"})
    finding = {"code": "RT101", "severity": "warning", "path": "main.py", "line": 2, "message": "", "why": []}
    assert len(case.mistakes([finding | change])) == mistakes
    assert "expect" not in case.files["main.py"]
