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


# pre-commit would give each processor a share of the first, and has to split the second's 128 KiB of names.
@pytest.mark.parametrize(
    ("between", "recipe"),
    [(40, SYSTEM_HOOK), *((900, *it.values) for it in recipes(lambda text: "pass_filenames" in text))],
    ids=lambda value: value if isinstance(value, int) else "files",
)
def test_finding_is_printed_once(hooked, between, recipe):
    fillers = {f"n/{number:0200}.py": "x = 1\n" for number in range(between)}
    user = hooked(recipe, HAZARD | fillers)
    for _ in range(2):
        code, output = user.attempt(*PRE_COMMIT, "run", "--all-files")
        assert (code, reports(output)) == (1, [("train.py", "RT101")]), output
