"""Options, exit codes, and the files that describe them."""

import re
import subprocess

import pytest

from support import BINARY, ROOT, codes
from support.programs import CLEAN, FEW_TRACES, RETRACING, SCALAR

COMPLETIONS = ROOT / "scripts" / "completions"


def commands_of(project):
    return re.findall(r"^  ([a-z]+) ", project.run("--help").stdout, re.MULTILINE)


def options_of(project, command):
    return set(re.findall(r"^ +(?:-\w, )?--([a-z-]+)", project.run(command, "--help").stdout, re.MULTILINE))


def test_version_and_help(project):
    assert re.fullmatch(r"retracelint \d+\.\d+\.\d+\n", project.run("--version").stdout)
    assert {"check", "rules"} <= set(commands_of(project))
    assert project.run("help", "check") == project.run("check", "-h")
    bare = project.run()
    assert (bare.returncode, bare.stdout) == (2, "")
    assert "Usage:" in bare.stderr


def test_rules_are_listed_in_both_formats(project):
    rules = project.run("rules", "--output-format", "json").json
    assert rules[0]["name"] == "python-value-argument"
    listed = [line.split()[:2] for line in project.run("rules").stdout.splitlines()]
    assert listed == [[rule["code"], rule["name"]] for rule in rules]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chekc", "did you mean `check`?"),
        ("main.py", "did you mean `retracelint check main.py`?"),
        ("check --selct RT101", "did you mean `--select`?"),
        ("check -z", "unknown option `-z`"),
        ("check --select", "`--select` needs a value"),
        ("check --select ,", "`--select` needs a value"),
        ("check --config --fix", "`--config` needs a value"),
        ("check --select E501", "unknown rule `E501`"),
        ("check --ignore python_value_argument", "did you mean `python-value-argument`?"),
        ("check --fix=yes", "takes no value"),
        ("check --threads -1", "whole number"),
        ("check --threads 99999999999999999999999", "whole number"),
        ("check --output-format xml", "one of full|concise|json"),
        ("check --config a.toml --isolated", "cannot be used together"),
        ("check - main.py", "standard input"),
        ("check --stdin-filename a.py main.py", "needs `-`"),
        ("check --statistics --output-format sarif", "`--statistics` needs"),
        ("check --diff --output-format json", "`--diff`"),
        ("check --write-baseline b.json --fix", "`--write-baseline`"),
        ("check --records missing", "cannot read the records in missing"),
        ("check missing.py", "cannot read missing.py"),
        ("rules RT101", "takes no argument"),
    ],
)
def test_bad_usage_is_one_clear_line(project, arguments, message):
    project.write(RETRACING)
    result = project.run(*arguments.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


@pytest.mark.parametrize(
    ("program", "arguments", "exit_code"),
    [
        (CLEAN, [], 0),
        (FEW_TRACES, [], 0),
        (RETRACING, [], 1),
        (RETRACING, ["--exit-zero"], 0),
        (b"\0", [], 0),
    ],
)
def test_exit_codes(project, program, arguments, exit_code):
    project.write({"main.py": program})
    assert project.run("check", *arguments).returncode == exit_code


def test_a_missing_path_does_not_stop_the_others(project):
    project.write(RETRACING)
    result = project.run("check", "--exit-zero", "missing.py", "main.py")
    assert result.returncode == 2
    assert "RT101" in result.stdout


def test_a_name_that_looks_like_an_option(project):
    assert codes(project.check({"--fix.py": RETRACING}, "--", "--fix.py")) == ["RT101"]


@pytest.mark.parametrize(
    ("arguments", "found"),
    [
        ("--select=rt1", ["RT101"]),
        ("--select RT102,python-value-argument", ["RT101"]),
        ("--select RT102", []),
        ("--select RT102 --extend-select RT101", ["RT101"]),
        ("--ignore RT1", []),
        ("--select RT101 --ignore RT101", []),
        ("--ignore ALL --extend-select RT101", ["RT101"]),
        ("--select ALL", ["RT101"]),
        ("--strict --select RT106", ["RT106"]),
        ("--select RT106", ["RT106"]),
        ("--extend-select python-scalar-argument", ["RT101", "RT106"]),
        ("--strict", ["RT101", "RT106"]),
    ],
)
def test_selection(project, arguments, found):
    assert codes(project.check({"a.py": RETRACING, "b.py": SCALAR}, *arguments.split())) == found


def test_the_summary_mentions_what_strict_would_add(project):
    project.write(SCALAR)
    assert "`--strict` would report 1 more" in project.run("check").stdout
    assert "--strict" not in project.run("check", "--ignore", "RT106").stdout
    assert "--strict" not in project.run("check", "--strict", "--output-format", "concise").stdout


@pytest.mark.threads
def test_threads_and_skipping_do_not_change_the_output(project):
    project.write({f"p{number % 3}/m{number}.py": RETRACING for number in range(30)})
    expected = project.run("check", "--threads", "1")
    assert "30 warnings" in expected.stdout
    assert project.run("check", "--threads", "8") == expected
    assert project.run("check", "--without-skipping") == expected


@pytest.mark.parametrize(
    ("path", "spelling"),
    [
        (ROOT / "docs/man/retracelint.1", "--{}"),
        (COMPLETIONS / "retracelint.bash", "--{}"),
        (COMPLETIONS / "_retracelint", "--{}"),
        (COMPLETIONS / "retracelint.fish", "-l {}"),
    ],
    ids=["man", "bash", "zsh", "fish"],
)
def test_every_command_and_option_is_named(project, path, spelling):
    text = path.read_text().replace("\\-", "-").replace("\\fB", " ").replace("\\fR", " ")
    commands = commands_of(project)
    options = set().union(*(options_of(project, command) for command in commands))
    assert len(options) > 20
    words = commands + [spelling.format(option) for option in options | {"version"}]
    assert [word for word in words if not re.search(rf"(?<![\w-]){word}(?![\w-])", text)] == []


def test_the_docs_name_every_option_of_check(project):
    pages = ("usage", "settings", "output", "suppression")
    text = "".join((ROOT / "docs" / f"{page}.md").read_text() for page in pages)
    assert [option for option in options_of(project, "check") if f"--{option}" not in text] == []


def complete_in_bash(*words):
    script = '. "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _retracelint; echo "${COMPREPLY[@]}"'
    command = ["bash", "-c", script, "bash", COMPLETIONS / "retracelint.bash", BINARY, *words]
    return set(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split())


def test_bash_completes_what_each_command_takes(project):
    for command in commands_of(project):
        assert complete_in_bash(command, "--") == {f"--{option}" for option in options_of(project, command)}
    assert complete_in_bash("check", "--output-format", "=", "gi") == {"github", "gitlab"}
    assert complete_in_bash("check", "--select", "RT102,RT101") == {"RT102,RT101"}
    assert complete_in_bash("check", "") == set()
