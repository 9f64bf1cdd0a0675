"""Comments and baselines."""

import json

import pytest

from support import codes, places
from support.programs import CALLER, LOOP, RETRACING, SCALAR, STEP, notebook

CALL = "step(tf.constant(1.0), epoch)"


@pytest.mark.parametrize(
    ("comment", "silences"),
    [
        ("# retracelint: ignore[RT101]", True),
        ("#RetraceLint:ignore [ rt102 , rt101 ] on purpose", True),
        ("# retracelint: ignore[python-value-argument]", True),
        ("# retracelint: ignore[RT1]", True),
        ("# retracelint: ignore", True),
        ("# retracelint: ignore because we must", True),
        ("# type: ignore  # retracelint: ignore[RT101]", True),
        ("# noqa: RT101", True),
        ("# NOQA:E501,RT101 it's fine", True),
        ("# noqa: E501 RT101", True),
        ("# retracelint: ignore[RT102]", False),
        ("# retracelint: ignore: RT102", False),
        ("# retracelint: ignore[]", False),
        ("# retracelint: ignored", False),
        ("# noqa", False),
        ("# noqa: E501 not RT101", False),
        ("# see retracelint: ignore", False),
        ("; note = '# noqa: RT101'", False),
        ("; note = '\\' # noqa: RT101'", False),
        ('; note = """\n# retracelint: ignore-file\n"""', False),
        ('; note = f"{d["# noqa: RT101"]}"', False),
        ('; note = f"{epoch:#x} {{" # noqa: RT101', True),
        ("\n# retracelint: ignore[RT101]", False),
        ("\n# retracelint: ignore-file", True),
        ("\n# retracelint: ignore-file[RT101]", True),
        ("\n# retracelint: ignore-file[RT102]", False),
    ],
)
def test_comment_forms(project, comment, silences):
    assert codes(project.check(RETRACING.replace(CALL, f"{CALL}  {comment}"))) == (
        [] if silences else ["RT101"]
    )


@pytest.mark.parametrize("line", range(6))
def test_any_line_of_the_statement_and_no_other(project, line):
    lines = [
        "for epoch in range(50):",
        "    step(",
        "        tf.constant(1.0),",
        "        epoch,",
        "    )",
        "    pass",
    ]
    lines[line] += "  # retracelint: ignore[RT101]"
    assert len(project.check(STEP + "\n".join(lines))) == (line in (0, 5))


@pytest.mark.parametrize(
    ("line", "left"), [("@tf.function", 0), ("def step(x, epoch):", 0), ("return x * epoch", 2)]
)
def test_on_the_definition_it_covers_callers_in_other_files(project, line, left):
    model = STEP.replace(line, f"{line}  # retracelint: ignore[RT101]")
    assert len(project.check({"model.py": model, "a.py": CALLER, "b.py": CALLER}, "a.py", "b.py")) == left


def test_in_a_notebook_after_a_broken_cell(project):
    loop = LOOP.replace(CALL, f"{CALL}  # noqa: RT101")
    project.write({"a.ipynb": notebook(STEP, 'text = """', loop)})
    assert "No findings in 1 file (1 suppressed)." in project.run("check").stdout


def test_unused_comments(project):
    project.write(
        RETRACING.replace(CALL, f"{CALL}  # retracelint: ignore[RT101, RT102]")
        + "a = 1  # retracelint: ignore\n"
        + "b = 2  # noqa: E501, RT101\n"
        + "c = 3  # retracelint: ignore[RT1O1, RT106]\n"
    )
    assert project.report()["findings"] == []
    unused = project.report("--report-unused-suppressions")["findings"]
    assert places(unused) == [f"main.py:{place} RT001" for place in ("8:65", "9:8", "10:22", "11:30")]
    assert "did you mean `RT101`?" in unused[3]["message"]
    assert (
        len(project.check({"retracelint.toml": 'report-unused-suppressions = true\nignore = ["RT102"]'})) == 3
    )


@pytest.fixture
def accepted(project):
    project.write(RETRACING)
    result = project.run("check", "--write-baseline", "baseline.json")
    assert (result.returncode, result.stdout) == (0, "Accepted 1 finding into the baseline.\n")
    return project


def test_the_baseline_is_reviewable(accepted):
    assert accepted.read("baseline.json").splitlines() == [
        "{",
        '  "version": 1,',
        '  "baseline": [',
        '    {"path": "main.py", "scope": "", "code": "RT101", "function": "step", "parameter": "epoch", '
        '"text": "epoch", "occurrence": 0}',
        "  ]",
        "}",
    ]
    assert (
        "No findings in 1 file (1 in the baseline)."
        in accepted.run("check", "--baseline", "baseline.json").stdout
    )


def test_entries_survive_moved_lines_and_reformatting(accepted):
    moved = "# licence\n\n" + RETRACING.replace(CALL, "step(\n\ttf.constant(1.0),\n\tepoch,  # note\n    )")
    assert (
        accepted.check({"main.py": moved.replace("\n", "\r\n").encode()}, "--baseline", "baseline.json") == []
    )


def test_a_new_finding_still_fails(accepted):
    found = accepted.check({"main.py": RETRACING + LOOP, "new.py": RETRACING}, "--baseline", "baseline.json")
    assert places(found) == ["main.py:11:28 RT101", "new.py:8:28 RT101"]


def test_from_the_settings_and_another_folder(accepted):
    accepted.write({"retracelint.toml": 'baseline = "baseline.json"', "sub/empty.py": ""})
    assert accepted.run("check", "..", cwd="sub").returncode == 0
    before = accepted.read("baseline.json")
    accepted.run("check", "..", "--write-baseline", "../baseline.json", cwd="sub")
    assert accepted.read("baseline.json") == before


def test_writing_part_of_a_project_keeps_the_rest(accepted):
    def paths_after(*named):
        assert accepted.run("check", "--write-baseline", "baseline.json", *named).returncode == 0
        return [entry["path"] for entry in json.loads(accepted.read("baseline.json"))["baseline"]]

    accepted.write({"a.py": RETRACING, "b.py": RETRACING})
    assert paths_after("b.py", "a.py") == ["a.py", "b.py", "main.py"]
    accepted.write({"a.py": SCALAR})
    (accepted.root / "b.py").unlink()
    assert paths_after("a.py") == ["main.py"]


def test_a_baseline_saved_on_windows(accepted):
    text = "\ufeff" + accepted.read("baseline.json").replace("\n", "\r\n")
    assert accepted.check({"baseline.json": text.encode()}, "--baseline", "baseline.json") == []


@pytest.mark.parametrize("option", ["--baseline", "--write-baseline"])
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"version": 2, "other": []}', "it has version 2"),
        ('{\n<<<<<<< HEAD\n"version": 1}', "damaged at line 2"),
        ('{"version": 1, "findings": []}', "not a baseline"),
        ('{"version": 1, "baseline": [{"path": 3}]}', "entry 1 is damaged"),
    ],
)
def test_a_bad_baseline_is_an_error_and_stays(project, option, text, message):
    project.write({"main.py": RETRACING, "baseline.json": text})
    result = project.run("check", option, "baseline.json")
    assert (result.returncode, project.read("baseline.json")) == (2, text)
    assert "baseline.json" in result.stderr
    assert message in result.stderr


def test_a_missing_baseline_is_an_error(project):
    project.write(RETRACING)
    assert project.run("check", "--baseline", "missing.json").returncode == 2
