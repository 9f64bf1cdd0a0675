"""retracelint.toml and pyproject.toml."""

import re

import pytest

from support import ROOT, codes, places
from support.programs import CALLER, RETRACING, SCALAR, STEP


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("retracelint.toml", b'ignore = ["RT101"]'),
        (".retracelint.toml", b"ignore = ['rt1']\n"),
        ("retracelint.toml", b'\xef\xbb\xbf# note\r\nignore = [\r\n\t"RT101", # why\r\n]\r\n'),
        ("retracelint.toml", b'"ignore" = ["RT\\u0031\\U000000301"]'),
        ("retracelint.toml", b'ignore = ["""\nRT\\\n   101"""]'),
        ("retracelint.toml", b"select = []"),
        ("retracelint.toml", b'[tool.retracelint]\nselect = ["RT102"]'),
        (
            "pyproject.toml",
            b'[[a.b]]\nc = 1979-05-27\n[tool.retracelint]\nignore = ["RT101"]\n[tool.x]\ny = 1',
        ),
        ("pyproject.toml", b'[tool]\nretracelint.ignore = ["RT101"]'),
        ("pyproject.toml", b'tool = {retracelint = {ignore = ["RT101"]}}'),
        ("pyproject.toml", b'[ tool . "retracelint" . per-file-ignores ]\n"*.py" = ["RT101"]'),
    ],
)
def test_every_spelling_is_found_from_below(project, name, text):
    project.write({name: text, "src/deep/main.py": RETRACING})
    assert project.run("check", "main.py", cwd="src/deep").returncode == 0
    assert project.run("check", "--isolated", "main.py", cwd="src/deep").returncode == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('\nselct = ["RT101"]', ":2: unknown setting `selct`; the nearest valid name is `select`"),
        (
            "extend_exclude = []",
            ":1: unknown setting `extend_exclude`; the nearest valid name is `extend-exclude`",
        ),
        ("[lint]\nselect = []", ":1: unknown setting `lint`; unlike ruff's"),
        ('select = "RT101"', ":1: `select` must be a list of strings, not a string"),
        ('select = [\n"RT101",\n102]', ":3: each item of `select` must be a string"),
        ('ignore = [\n"RT1O1"]', ":2: unknown rule `RT1O1`; did you mean `RT101`?"),
        ('strict = "yes"', ":1: `strict` must be true or false, not a string"),
        ("strict.very = true", ":1: `strict` must be true or false, not a table"),
        ("strict = true\nstrict = false", ":2: `strict` is set twice"),
        ("keras-version = 4", ":1: `keras-version` takes `2` or `3`, not `4`"),
        ('keras-backend = "theano"', ":1: `keras-backend` takes `tensorflow`, `jax` or `torch`"),
        ('tracers = ["a"]', ":1: `tracers` must be a table, not a list"),
        ('[tracers]\n"a.b" = "jit"', ":2: `tracers` takes `tf.function`"),
        ('[per-file-ignores]\n"a.py" = "RT101"', ":2: `a.py` must be a list of strings"),
        ("strict = true\n\nselect = [RT101]\n", ":3: this is not valid TOML"),
        ('source-roots = ["nowhere"]', ": the source root nowhere is not a folder"),
        ("strict = true".encode("utf-16"), ": this is not UTF-8 text"),
        pytest.param("#" * (2 << 20), ": cannot read the settings", id="too-large"),
    ],
)
def test_mistakes_name_the_file_and_the_line(project, text, message):
    project.write({"retracelint.toml": text if isinstance(text, bytes) else text.encode(), "a.py": RETRACING})
    result = project.run("check")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr.startswith(f"error: retracelint.toml{message}")


@pytest.mark.parametrize("text", ["[tool.ruff]", "not TOML", '[project]\ndependencies = ["retracelint"]'])
def test_a_pyproject_without_our_table_is_passed_over(project, text):
    files = {"retracelint.toml": 'ignore = ["RT101"]', "sub/pyproject.toml": text, "sub/a.py": RETRACING}
    assert project.check(files) == project.check({}, "sub/a.py") == []


def test_the_nearest_file_wins_however_the_path_is_named(project):
    project.write(dict.fromkeys(("a.py", "in/b.py", "in/most/c.py", "in/skip/d.py"), RETRACING))
    project.write(
        {
            "retracelint.toml": 'ignore = ["RT101"]',
            "in/pyproject.toml": '[tool.retracelint]\nexclude = ["skip"]',
            "in/most/retracelint.toml": 'select = ["RT102"]',
            "in/most/pyproject.toml": "[tool.retracelint]",
        }
    )
    whole = project.report()
    assert (places(whole["findings"]), whole["summary"]["files"]) == (["in/b.py:8:28 RT101"], 3)
    assert project.report("a.py", "in/b.py", "in/most/c.py") == whole


def test_an_inner_project_is_context_to_the_outer(project):
    files = {"retracelint.toml": "", "lib/retracelint.toml": "", "lib/model.py": STEP}
    files["train.py"] = CALLER.replace("from model", "from lib.model")
    assert places(project.check(files)) == ["train.py:5:28 RT101"]


def test_bad_settings_further_down_are_an_error(project):
    project.write({"a.py": RETRACING, "sub/retracelint.toml": "strikt = true"})
    result = project.run("check")
    assert result.returncode == 2
    assert "sub/retracelint.toml:1" in result.stderr


def test_config_and_the_command_line_win(project):
    project.write({"retracelint.toml": 'ignore = ["RT101"]', "ci/all.toml": "", "a.py": RETRACING})
    assert project.run("check").returncode == 0
    for arguments in (["--config", "ci/all.toml"], ["--select", "RT1"], ["--extend-select", "RT101"]):
        assert project.run("check", *arguments).returncode == 1
    project.write({"pyproject.toml": "[tool.ruff]"})
    assert "no `[tool.retracelint]` table" in project.run("check", "--config", "pyproject.toml").stderr
    assert "missing.toml: cannot read" in project.run("check", "--config", "missing.toml").stderr


@pytest.mark.parametrize(
    ("settings", "left"),
    [
        ('per-file-ignores = {"tests" = ["RT1"]}', ["src/a.py"]),
        ('per-file-ignores = {"tests/*" = ["RT101"]}', ["src/a.py"]),
        ('per-file-ignores = {"b.py" = ["RT102"]}', ["src/a.py", "tests/deep/b.py"]),
        ('per-file-ignores = {"!tests/**" = ["ALL"]}', ["tests/deep/b.py"]),
        ('extend-exclude = ["src"]', ["tests/deep/b.py"]),
        ('exclude = ["src"]', ["dist/c.py", "tests/deep/b.py"]),
    ],
)
def test_settings_about_files(project, settings, left):
    files = dict.fromkeys(["src/a.py", "tests/deep/b.py", "dist/c.py"], RETRACING)
    assert [finding["path"] for finding in project.check(files | {"retracelint.toml": settings})] == left


@pytest.mark.parametrize("settings", ["strict = true", 'extend-select = ["RT106"]'])
def test_strict(project, settings):
    assert codes(project.check({"retracelint.toml": settings, "a.py": SCALAR})) == ["RT106"]


def test_a_source_root_outside_the_project(project):
    project.write({"shared/model.py": STEP, "app/train.py": CALLER, "app/retracelint.toml": ""})
    assert project.report("app")["findings"] == []
    assert len(project.check({"app/retracelint.toml": 'source-roots = ["../shared"]'}, "app")) == 1


@pytest.mark.parametrize("key", ['"mylib.compiled"', "mylib.compiled"])
def test_a_team_s_own_tracer(project, key):
    assert project.check("import mylib\n" + RETRACING.replace("@tf.function", "@mylib.compiled")) == []
    assert codes(project.check({"retracelint.toml": f'[tracers]\n{key} = "tf.function"'})) == ["RT101"]


def test_the_docs_match_the_program(project):
    page = (ROOT / "docs/settings.md").read_text()
    keys = re.findall(
        r'^    \{"([a-z-]+)", TOML_', (ROOT / "analyzer/workspace/settings.c").read_text(), re.M
    )
    assert sorted(keys) == sorted(re.findall(r"^\| `([a-z-]+)` \|", page, re.MULTILINE))
    folders = re.findall(r"`([\w.-]+)`", page.split("## Default exclusions")[1].split(", and the")[0])
    assert len(folders) > 20
    project.write({f"{folder}/a.py": RETRACING for folder in [*folders, "tests", "third_party"]})
    project.write({"pyproject.toml": re.findall(r"```toml\n(.*?)```", page, re.DOTALL)[0]})
    assert project.report()["summary"]["files"] == 1
