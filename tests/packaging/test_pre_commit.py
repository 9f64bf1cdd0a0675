"""The documented pre-commit recipes, under the real pre-commit and git."""

import json
import re
import sys
import textwrap

import pytest
from user import HARMLESS_CALLEE, HARMLESS_CALLER, HAZARD, LOOP, PACKAGING, recipes

from support import ROOT

pytestmark = PACKAGING
PRE_COMMIT = (sys.executable, "-m", "pre_commit")
CONFIG = ".pre-commit-config.yaml"
SYSTEM_HOOK = "repos: [{repo: ../retracelint, rev: main, hooks: [{id: retracelint-system}]}]"


def reports(output):
    return re.findall(r"^(\S.*?):(?:cell \d+:)?\d+:\d+: warning (RT\d+)", output, re.MULTILINE)


@pytest.fixture
def hooked(shell, clone, binary, tmp_path):
    def install(recipe, files):
        user = shell.setting(PRE_COMMIT_HOME=tmp_path / "pre-commit")
        if "system" in recipe:
            user = user.preferring(binary.parent)
        user.new_repository({CONFIG: recipe, **files})
        user.run(*PRE_COMMIT, "install")
        return user

    return install


def test_manifest_is_valid(shell):
    assert shell.attempt(*PRE_COMMIT, "validate-manifest", ROOT / ".pre-commit-hooks.yaml") == (0, "")


@pytest.mark.parametrize("recipe", recipes(lambda text: "hooks:" in text))
def test_recipe_stops_a_hazard_from_either_side(recipe, hooked, request):
    if ".whl" in recipe:
        recipe = re.sub(r"/path/to/\S+\.whl", str(request.getfixturevalue("wheel")), recipe)
    user = hooked(recipe, {"notes.txt": ""})
    for harmless in (HARMLESS_CALLER, HARMLESS_CALLEE):
        code, output = user.commit(HAZARD | harmless)
        assert code == 0, output
        assert "Passed" in output

        code, output = user.commit(HAZARD)
        assert user.run("git", "diff", "--cached", "--name-only").split() == list(harmless)
        assert (code, reports(output)) == (1, [("train.py", "RT101")]), output


def test_notebooks_are_checked(hooked):
    cell = {"cell_type": "code", "source": textwrap.dedent(LOOP), "metadata": {}, "outputs": []}
    notebook = json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [cell]})
    code, output = hooked(SYSTEM_HOOK, HAZARD | HARMLESS_CALLER).commit({"explore.ipynb": notebook})
    assert (code, reports(output)) == (1, [("explore.ipynb", "RT101")]), output


def test_excluded_files_pass(hooked):
    code, output = hooked(SYSTEM_HOOK, {"retracelint.toml": 'exclude = ["old"]'}).commit(
        {f"old/{name}": text for name, text in HAZARD.items()}
    )
    assert code == 0, output


# Their names fill more than pre-commit's 128 KiB, and sort between those of the hazard's two files.
FILLERS = {f"n/{number:0200}.py": "x = 1\n" for number in range(900)}
PARALLEL_HOOK = SYSTEM_HOOK.replace("retracelint-system", "retracelint-system, require_serial: false")
ONCE = (1, [("train.py", "RT101")])


@pytest.mark.parametrize("recipe", [SYSTEM_HOOK, PARALLEL_HOOK], ids=["default", "parallel"])
def test_finding_is_printed_once_by_several_batches(hooked, recipe):
    user = hooked(recipe, {"notes.txt": ""})

    def check(code, output):
        assert (code, reports(output)) == ONCE, output
        assert len(re.findall(r" in \d+ files", output)) > 1, "pre-commit made only one batch"

    for _ in range(2):
        check(*user.commit(HAZARD | FILLERS))
    user.run("git", "commit", "--quiet", "--no-verify", "--message", "Anyway")
    for files in (
        ["--all-files"],
        ["--from-ref", "HEAD~", "--to-ref", "HEAD"],
        ["--files", "train.py", *FILLERS, "model.py"],
    ):
        check(*user.attempt(*PRE_COMMIT, "run", *files))


def test_each_run_prints_the_finding_for_either_file_alone(hooked):
    user = hooked(SYSTEM_HOOK, HAZARD | FILLERS)
    for names in (["model.py"], ["train.py"], ["model.py", *FILLERS], [*FILLERS, "train.py"]):
        code, output = user.attempt(*PRE_COMMIT, "run", "--files", *names)
        assert (code, reports(output)) == ONCE, output
    assert user.attempt(*PRE_COMMIT, "run", "--files", *FILLERS)[0] == 0


def test_a_hook_can_list_the_staged_files_itself(hooked):
    recipe = SYSTEM_HOOK.replace(
        "retracelint-system", "retracelint-system, args: [--staged], pass_filenames: false"
    )
    code, output = hooked(recipe, {"notes.txt": ""}).commit(HAZARD | FILLERS)
    assert (code, reports(output)) == ONCE, output
