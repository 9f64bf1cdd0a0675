"""Which files are checked, which are context, and where the project starts."""

import os
import subprocess
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import Project, environment, places
from support.paths import BINARY
from support.programs import CALLER, CLEAN, LOOP, RETRACING, STEP, notebook


def git(project, *arguments, **options):
    command = ["git", "-c", "user.name=t", "-c", "user.email=t@example.com", *arguments]
    return subprocess.run(command, cwd=project.root, env=environment(), capture_output=True, **options)


def checked(project, *arguments, **options):
    """With every file binary, the problems are the files that were checked."""
    result = project.run("check", "--output-format", "json", *arguments, **options)
    return [problem["path"] for problem in result.json["problems"]]


def touch(project, *names):
    project.write(dict.fromkeys(names, b"\0"))


def test_extensions_and_default_exclusions(project):
    wanted = ["B.PY", "a.py", "build/d.py", "c.ipynb", "e.pyw"]
    touch(project, *wanted, "a.pyi", "a.txt", "._a.py", ".ipynb_checkpoints/c.ipynb", ".git/h.py")
    touch(project, "node_modules/x/a.py", "my-env/pyvenv.cfg", "my-env/a.py", "c/conda-meta/x", "c/a.py")
    assert checked(project) == wanted


@pytest.mark.parametrize(
    ("pattern", "left"),
    [
        ("old", ["a.py", "src/b.py"]),
        ("./old", ["a.py", "src/b.py", "src/old/d.py"]),
        ("src/old/", ["a.py", "old/c.py", "src/b.py"]),
        ("src/*.py", ["a.py", "old/c.py", "src/old/d.py"]),
        ("src/**/*.py,a.py", ["old/c.py"]),
        ("{root}/src", ["a.py", "old/c.py"]),
        ("../{name}/src", ["a.py", "old/c.py"]),
    ],
)
def test_exclude(project, pattern, left):
    touch(project, "a.py", "src/b.py", "old/c.py", "src/old/d.py")
    assert checked(project, "--exclude", pattern.format(root=project.root, name=project.root.name)) == left


def test_a_named_path_is_checked_unless_exclusion_is_forced(project):
    touch(project, "old/deep/a.py", "b.py")
    assert checked(project, "--exclude", "old", "old/deep/a.py") == ["old/deep/a.py"]
    assert checked(project, "--exclude", "old", "old") == ["old/deep/a.py"]
    assert checked(project, "--exclude", "old", "--force-exclude", "old/deep/a.py", "b.py") == ["b.py"]
    assert project.run("check", "--exclude", "old", "--force-exclude", "old").returncode == 0


def test_ignore_files_of_every_kind(project):
    touch(project, *(f"src/{name}.py" for name in ("kept", "top", "info", "own", "personal", "back")))
    project.write(
        {
            ".gitignore": b"\xef\xbb\xbf/src/top.py\r\nback.py\r\n",
            ".git/info/exclude": "info.py",
            "src/.ignore": "own.py",
            "src/.gitignore": "!back.py",
            "config/git/ignore": "personal.py",
        }
    )
    env = {"XDG_CONFIG_HOME": str(project.root / "config")}
    assert checked(project, env=env) == checked(project, "src", env=env) == ["src/back.py", "src/kept.py"]
    assert checked(project, "--force-exclude", "src/top.py") == ["src/top.py"]
    project.write({"retracelint.toml": "respect-gitignore = false"})
    assert len(checked(project, env=env)) == 6


SETS_A = "[core]\nexcludesFile = ~/a\n"
GIT_CONFIGURATIONS = {
    "default": ({}, "c.py"),
    "home": ({"home/.gitconfig": SETS_A}, "a.py"),
    "xdg": ({"home/.config/git/config": SETS_A}, "a.py"),
    "home over xdg": (
        {"home/.config/git/config": SETS_A, "home/.gitconfig": "[core]\nexcludesfile=~/b b"},
        "b.py",
    ),
    "repository over home": (
        {"home/.gitconfig": SETS_A, ".git/config": '[core]\nexcludesFile = "home/b b"'},
        "b.py",
    ),
    "windows editor": ({"home/.gitconfig": b'\xef\xbb\xbf[Core] EXCLUDESFILE = ~/"b "b ; mine\r\n'}, "b.py"),
    "continued": ({"home/.gitconfig": "[core]\n\texcludesFile = ~/b \\\nb  # mine\n"}, "b.py"),
    "included": ({"home/.gitconfig": "[include]\npath = more/x", "home/more/x": SETS_A}, "a.py"),
    "other section": (
        {"home/.gitconfig": '[core "x"]\nexcludesFile = ~/a\n[core]\n#excludesFile = ~/a'},
        "c.py",
    ),
    "turned off": ({"home/.gitconfig": SETS_A + "excludesFile =\n"}, None),
}


@pytest.mark.parametrize(("files", "ignored"), GIT_CONFIGURATIONS.values(), ids=GIT_CONFIGURATIONS)
def test_the_personal_ignore_file_is_the_one_that_git_reads(project, files, ignored):
    names = ["a.py", "b.py", "c.py"]
    git(project, "init", check=True)
    touch(project, *names)
    project.write({"home/a": "a.py", "home/b b": "b.py", "home/.config/git/ignore": "c.py", **files})
    env = environment(HOME=str(project.root / "home"), XDG_CONFIG_HOME="")
    del env["GIT_CONFIG_GLOBAL"]

    by_git = subprocess.run(
        ["git", "check-ignore", *names], cwd=project.root, env=env, capture_output=True, text=True
    )
    by_us = subprocess.run([BINARY, "check"], cwd=project.root, env=env, capture_output=True, text=True)
    skipped = [name for name in names if name not in by_us.stderr]
    assert skipped == by_git.stdout.split() == ([ignored] if ignored else [])


def test_a_circle_of_includes_ends(project):
    touch(project, "a.py", "b.py")
    project.write(
        {".git/config": "[include]\npath = config\npath = config\n[core]\nexcludesFile = x", "x": "a.py"}
    )
    assert checked(project) == ["b.py"]


def test_a_worktree_shares_the_exclusions_of_its_repository(project):
    git(project, "init", check=True)
    git(project, "commit", "--allow-empty", "-m", "first", check=True)
    git(project, "worktree", "add", "tree", check=True)
    touch(project, "tree/a.py", "tree/b.py")
    project.write({".git/info/exclude": "a.py"})
    assert checked(project, cwd="tree") == ["b.py"]


def test_a_named_folder_that_is_ignored_is_checked(project):
    touch(project, "data/scripts/a.py", ".git/HEAD")
    project.write({".gitignore": "data/**"})
    assert checked(project) == []
    assert checked(project, "data/scripts") == ["data/scripts/a.py"]


FOLDERS = ["", "a/", "b/", "a/a/", "a/b/", "a/b/a/", "b/a b/"]
TREE = [folder + name for folder in FOLDERS for name in ("a.py", "ab.py", "#.py", "!b.py", "[.py")]
SEGMENTS = st.sampled_from(
    [
        *("a", "b", "A", "a.py", "*", "**", "***", "?", "a*", "*b*", "*.py", "?b.py"),
        *("[ab]", "[!a]*", "[a-b].py", "[[:alpha:]]*", "[]a]", "[.py", "\\[.py"),
        *("#.py", "\\#.py", "\\!b.py", "a b", "a\\ b", "a.py ", "a.py\\ ", " a"),
    ]
)
PATTERNS = st.builds(
    lambda start, segments, end: start + "/".join(segments) + end,
    st.sampled_from(["", "", "/", "!", "!/"]),
    st.lists(SEGMENTS, min_size=1, max_size=3),
    st.sampled_from(["", "", "/"]),
)


@settings(max_examples=200)
@given(st.dictionaries(st.sampled_from(FOLDERS[:5]), st.lists(PATTERNS, min_size=1, max_size=4), min_size=1))
def test_gitignore_agrees_with_git(binary, ignore_files):
    with tempfile.TemporaryDirectory() as folder:
        project = Project(Path(folder).resolve())
        git(project, "init", "--template=", check=True)
        touch(project, *TREE)
        project.write({f"{at}.gitignore": "\n".join(lines).encode() for at, lines in ignore_files.items()})
        answer = git(project, "check-ignore", "-z", "--stdin", input="\0".join(TREE), text=True)
        assert answer.returncode in (0, 1)
        assert set(checked(project)) == set(TREE) - set(answer.stdout.split("\0"))


def test_links(project):
    project.write({"src/real.py": RETRACING, "elsewhere/other.py": RETRACING})
    for name, target in {"link.py": "real.py", "folder": "../elsewhere", "up": "..", "self": "self"}.items():
        (project.root / "src" / name).symlink_to(target)
    report = project.report("src")
    assert [finding["path"] for finding in report["findings"]] == ["src/link.py", "src/real.py"]
    assert [problem["path"] for problem in report["problems"]] == ["src/self", "src/up"]
    assert all("loop" in problem["message"] for problem in report["problems"])


def test_a_file_named_several_times_is_reported_once(project):
    project.write({"src/a.py": RETRACING})
    report = project.report(".", "src", "src/a.py", "./src/../src/a.py", project.root / "src/a.py")
    assert (places(report["findings"]), report["summary"]["files"]) == (["src/a.py:8:28 RT101"], 1)


@pytest.mark.parametrize("marker", [".git/HEAD", "retracelint.toml", "nothing.txt"])
@pytest.mark.parametrize("named", [["model.py"], ["train.py"], ["model.py", "train.py"]])
def test_either_side_of_a_finding_reports_it_once(project, marker, named):
    files = {marker: "", "model.py": STEP, "train.py": CALLER, "unrelated.py": RETRACING, "bad.py": b"\0"}
    project.write(files)
    report = project.report(*named)
    assert (places(report["findings"]), report["problems"]) == (["train.py:5:28 RT101"], [])


def test_excluded_files_are_not_context(project):
    assert project.check({"model.py": STEP, "train.py": CALLER}, "train.py", "--exclude", "model.py") == []


@pytest.mark.parametrize("place", ["", ".venv/lib/site-packages/"])
def test_the_top_package_is_the_project(project, place):
    files = {"__init__.py": "", "model.py": STEP, "run/__init__.py": ""}
    files["run/train.py"] = CALLER.replace("from model", "from lib.model")
    project.write({f"{place}lib/{name}": text for name, text in files.items()})
    if place:
        project.write({".git/HEAD": "", ".venv/.gitignore": "*"})
    assert len(project.report(f"{place}lib/run/train.py")["findings"]) == 1


def test_named_paths_in_two_projects_keep_their_own_settings(project):
    project.write({f"{name}/main.py": RETRACING for name in "ab"})
    project.write({"a/retracelint.toml": 'ignore = ["RT101"]', "b/.git/HEAD": ""})
    assert places(project.report("a/main.py", "b/main.py")["findings"]) == ["b/main.py:8:28 RT101"]


def test_a_vast_folder_is_read_only_as_far_as_imports_lead(project):
    project.write({"model.py": STEP, "train.py": CALLER, "far/away.py": CALLER})
    assert len(project.report("model.py")["findings"]) == 2
    project.write({f"junk/{number}.py": CLEAN for number in range(501)})
    assert places(project.report("model.py")["findings"]) == ["train.py:5:28 RT101"]
    project.write({f"{number}.py": CLEAN for number in range(201)})
    assert project.report("model.py")["findings"] == []
    assert places(project.report("train.py")["findings"]) == ["train.py:5:28 RT101"]
    project.write({"retracelint.toml": ""})
    assert len(project.report("model.py")["findings"]) == 2
    home = {"HOME": str(project.root)}
    assert project.run("check", "model.py", env=home).returncode == 0


def test_standard_input_stands_for_a_file_of_the_project(project):
    project.write({"model.py": STEP, "train.py": CLEAN})

    def check(name, text):
        arguments = ("check", "--output-format", "json", "--stdin-filename", name, "-")
        return project.run(*arguments, stdin=text).json["findings"]

    assert places(check("train.py", CALLER)) == ["train.py:5:28 RT101"]
    assert places(check("new/folder/new.py", RETRACING)) == ["new/folder/new.py:8:28 RT101"]
    assert [finding["cell"] for finding in check("new.ipynb", notebook(STEP, LOOP))] == [3]
    assert project.run("check", "-", stdin=RETRACING).stdout.startswith("-:8:28: warning RT101")


def test_staged(project):
    git(project, "init", check=True)
    touch(project, "a b.py", "gone.py", "old.py")
    git(project, "add", "gone.py", "old.py", check=True)
    assert checked(project, "--staged") == ["gone.py", "old.py"]
    git(project, "commit", "-m", "first", check=True)
    git(project, "rm", "gone.py", check=True)
    assert checked(project, "--staged") == ["a b.py", "old.py"]
    git(project, "add", "a b.py", check=True)
    assert checked(project, "--staged") == ["a b.py"]


def test_staged_needs_a_repository(project):
    result = project.run("check", "--staged", env={"GIT_CEILING_DIRECTORIES": str(project.root.parent)})
    assert result.returncode == 2
    assert "git could not list the staged files" in result.stderr


def batch(project, *arguments):
    result = project.run("check", "--batched", "--output-format", "concise", *arguments)
    return result.returncode, result.stdout.count("RT101")


def test_a_later_batch_fails_without_repeating_the_finding(project):
    project.write({".git/HEAD": "", "model.py": STEP, "train.py": CALLER, "other.py": RETRACING})
    assert batch(project, "model.py") == (1, 1)
    later = project.run("check", "--batched", "--output-format", "concise", "train.py")
    assert (later.returncode, later.stdout) == (1, "No more findings in 1 file (1 already printed).\n")
    assert batch(project, "other.py") == (1, 1)


def test_another_series_of_batches_prints_it_again(project):
    project.write({".git/HEAD": "", "model.py": STEP, "train.py": CALLER})
    assert batch(project, "model.py") == batch(project, "model.py") == (1, 1)
    assert batch(project, "--quiet", "train.py") == (1, 1)
    command = ["xargs", BINARY, "check", "--batched", "--output-format", "concise", "--quiet"]
    other_parent = subprocess.run(command, input="model.py", cwd=project.root, capture_output=True, text=True)
    assert other_parent.stdout.count("RT101") == 1


@pytest.mark.parametrize("files", [{}, {".git/retracelint-batches/x": ""}], ids=["no repository", "no room"])
def test_batches_that_cannot_keep_a_note_hide_nothing(project, files):
    project.write({"model.py": STEP, "train.py": CALLER, **files})
    assert batch(project, "model.py") == batch(project, "train.py") == (1, 1)


def test_an_empty_folder_warns(project):
    result = project.run("check")
    assert (result.returncode, result.stderr) == (0, "warning: no Python files or notebooks were found\n")


def test_a_fifo_never_blocks(project):
    project.write(RETRACING)
    for name in ("pipe.py", ".gitignore"):
        os.mkfifo(project.root / name)
    report = project.report()
    assert (len(report["findings"]), [problem["path"] for problem in report["problems"]]) == (1, ["pipe.py"])
    named = project.run("check", "pipe.py")
    assert named.returncode == 2
    assert "pipe.py: not a regular file" in named.stderr


def test_a_file_that_is_gone_when_it_is_read(project):
    project.write(RETRACING)
    (project.root / "gone.py").symlink_to("nowhere.py")
    result = project.run("check")
    assert (result.returncode, "RT101" in result.stdout) == (1, True)
    assert result.stderr.startswith("gone.py: problem: ")
    assert "no such file" in result.stderr
