"""How fixes reach the files. What each fix says is the business of its rule's tests."""

import json
import subprocess

import pytest

from support import environment
from support.programs import CALLER, LOOP, RETRACING, STEP, notebook

FIX = ("check", "--fix", "--unsafe-fixes")
DIFF = ("check", "--diff", "--unsafe-fixes")


def apply(text, edits):
    lines = text.splitlines(keepends=True)

    def offset(line, column):
        return sum(map(len, lines[: line - 1])) + column - 1

    for start, end, content in reversed(edits):
        text = text[: offset(*start)] + content + text[offset(*end) :]
    return text


@pytest.fixture
def fixed(project):
    """RETRACING with the edits that the JSON report offers. The project is left holding RETRACING."""
    (finding,) = project.check(RETRACING)
    edits = [
        ((edit["line"], edit["column"]), (edit["end_line"], edit["end_column"]), edit["content"])
        for edit in finding["fix"]["edits"]
    ]
    text = apply(RETRACING, edits)
    assert "tf.constant(epoch" in text
    return text


def test_fix_makes_the_edits_of_json_and_then_rests(project, fixed):
    result = project.run(*FIX)
    assert (result.returncode, result.stdout) == (0, "Fixed 1 finding.\nNo findings in 1 file.\n")
    assert project.read() == fixed
    before = (project.root / "main.py").stat()
    assert project.run(*FIX).stdout == "No findings in 1 file.\n"
    assert (project.root / "main.py").stat().st_ino == before.st_ino


def sarif_edits(project, *arguments, **options):
    (result,) = project.run("check", "--output-format", "sarif", *arguments, **options).json["runs"][0][
        "results"
    ]
    edits = []
    for replacement in result["fixes"][0]["artifactChanges"][0]["replacements"]:
        region = replacement["deletedRegion"]
        start, end = (region["startLine"], region["startColumn"]), (region["endLine"], region["endColumn"])
        edits.append((start, end, replacement["insertedContent"]["text"]))
    return edits


def test_sarif_has_the_same_edits(project, fixed):
    assert apply(RETRACING, sarif_edits(project)) == fixed


MOVED = """\
import tensorflow as tf
for size in range(6):
    @tf.function
    def label(x):
        return x, "größe"
    label(tf.ones(2))
"""


def on_one_line(text):
    document = json.loads(text)
    for cell in document["cells"]:
        cell["source"] = "".join(cell["source"])
    return json.dumps(document, ensure_ascii=False)


@pytest.mark.parametrize("code", ["# größe\n" + RETRACING, MOVED], ids=["wrapped", "moved"])
@pytest.mark.parametrize(
    "save", [str, on_one_line, lambda text: text.replace("\n", "\r\n")], ids=["jupyter", "one line", "crlf"]
)
def test_sarif_has_the_same_edits_of_a_notebook(project, code, save):
    before = save(notebook(code).decode())
    piped = sarif_edits(project, "--stdin-filename", "a.ipynb", "-", stdin=before)
    project.write({"a.ipynb": before.encode()})
    edits = sarif_edits(project)
    assert project.run(*FIX).returncode == 0
    assert apply(before, edits) == apply(before, piped) == project.read("a.ipynb") != before


def test_only_safe_fixes_are_applied_unasked(project, fixed):
    is_safe = project.report()["findings"][0]["fix"]["applicability"] == "safe"
    hint = "`--fix` can mend 1 finding." if is_safe else "`--fix --unsafe-fixes` can mend 1 finding."
    assert hint in project.run("check", "--unsafe-fixes").stdout
    assert project.read() == RETRACING
    project.run("check", "--fix")
    assert project.read() == (fixed if is_safe else RETRACING)


SAVED = {
    "bom-crlf": lambda text: ("\ufeff# é\n" + text).replace("\n", "\r\n").encode(),
    "latin-1": lambda text: ("# coding: latin-1\n# é\n" + text).encode("latin-1"),
    "tabs-no-final-newline": lambda text: text.replace("    ", "\t").rstrip().encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
@pytest.mark.parametrize("name", ["main.py", 'a "b"\tc.py'])
def test_fix_and_diff_keep_every_other_byte(project, fixed, save, name):
    (project.root / "main.py").unlink()
    project.write({name: save(RETRACING)})
    diff = project.run(*DIFF)
    assert (diff.returncode, diff.stderr) == (1, "Would fix 1 finding.\n")
    assert (project.root / name).read_bytes() == save(RETRACING)
    patch = diff.stdout.encode(errors="surrogateescape")
    subprocess.run(["git", "apply"], input=patch, cwd=project.root, env=environment(), check=True)
    assert (project.root / name).read_bytes() == save(fixed)
    assert project.run(*DIFF).returncode == 0
    project.write({name: save(RETRACING)})
    project.run(*FIX)
    assert (project.root / name).read_bytes() == save(fixed)


@pytest.mark.parametrize("named", [["sub/a.ipynb"], ["."], ["sub/a.ipynb", "."]])
@pytest.mark.parametrize("marker", ["sub/.git", "sub/retracelint.toml", "nothing"])
def test_a_notebook_however_it_is_reached(project, fixed, named, marker):
    project.write({"sub/a.ipynb": notebook(STEP, "%time pass\nbroken (", LOOP), marker: ""})
    assert project.run(*FIX, *named).returncode == 0
    expected = notebook(STEP, "%time pass\nbroken (", fixed.removeprefix(STEP))
    assert (project.root / "sub/a.ipynb").read_bytes() == expected


def test_many_fixes_in_many_files(project, fixed):
    loops = RETRACING + LOOP * 4
    project.write({"model.py": STEP, "a.py": CALLER, "main.py": loops})
    assert json.loads(project.run(*FIX, "--output-format", "json").stdout)["findings"] == []
    assert project.read() == fixed + fixed.removeprefix(STEP) * 4


def test_permissions_and_links_are_kept(project, fixed):
    (project.root / "main.py").chmod(0o751)
    (project.root / "link.py").symlink_to("main.py")
    assert project.run(*FIX).returncode == 0
    assert (project.root / "link.py").is_symlink()
    assert (project.read(), (project.root / "main.py").stat().st_mode & 0o777) == (fixed, 0o751)


def test_context_is_never_changed(project):
    project.write({"model.py": STEP, "train.py": CALLER})
    result = project.run(*FIX, "model.py")
    assert (result.returncode, project.read("train.py")) == (1, CALLER)
    assert "1 fix would change a file outside the checked paths." in result.stdout


def test_accepted_findings_are_not_fixed(project):
    suppressed = RETRACING + "# retracelint: ignore-file\n"
    project.write({"main.py": RETRACING, "other.py": suppressed})
    project.run("check", "--write-baseline", "baseline.json")
    assert project.run(*FIX, "--baseline", "baseline.json").returncode == 0
    assert (project.read(), project.read("other.py")) == (RETRACING, suppressed)


def test_standard_input_is_fixed_onto_standard_output(project, fixed):
    result = project.run(*FIX, "--stdin-filename", "main.py", "-", stdin=RETRACING)
    assert (result.returncode, result.stdout, project.read()) == (0, fixed, RETRACING)
    assert "Fixed 1 finding." in result.stderr
    excluded = ("--force-exclude", "--exclude", "main.py", "--stdin-filename", "main.py")
    assert project.run(*FIX, *excluded, "-", stdin=RETRACING).stdout == RETRACING
