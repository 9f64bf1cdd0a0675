"""The documented GitHub and GitLab recipes. Their shell steps really run; the runner is a stand-in."""

import json
import re
import shutil

import pytest
import yaml
from user import HARMLESS_CALLER, HAZARD, PACKAGING, recipes

from support import CACHE, ROOT

pytestmark = PACKAGING
OUR_ACTION = re.compile(r"[\w-]+/retracelint@\S+")
WORKFLOWS = recipes(OUR_ACTION.search)
# The job's image already has these packages, so the stand-in only checks that the names are real.
APT_GET = """#!/bin/sh
[ "$1" = install ] || exit 0
shift
for name in "$@"; do
  [ "$name" = -y ] || grep -q "^$name\\b" "%s" || { echo "no package $name"; exit 100; }
done
"""


def run_action(shell, action, given):
    """Returns the exit code and the output of the first step that fails, or of the last."""
    definition = yaml.safe_load((action / "action.yml").read_text())
    assert given.keys() <= definition["inputs"].keys()
    inputs = {name: given.get(name, details["default"]) for name, details in definition["inputs"].items()}
    runner = shell.setting(
        GITHUB_ACTION_PATH=action, GITHUB_WORKSPACE=shell.folder, RUNNER_TEMP=shell.folder.parent / "runner"
    )
    for step in definition["runs"]["steps"]:
        assert "${{" not in step["run"]
        env = {
            name: inputs[re.fullmatch(r"\${{ inputs\.(\S+) }}", it)[1]] for name, it in step["env"].items()
        }
        code, output = runner.setting(**env).attempt("bash", "-eo", "pipefail", "-c", step["run"])
        if code:
            break
    return code, output


@pytest.mark.parametrize("recipe", WORKFLOWS)
def test_github_recipe(recipe, shell, clone):
    (job,) = yaml.safe_load(recipe)["jobs"].values()
    (ours,) = (step for step in job["steps"] if OUR_ACTION.match(step.get("uses", "")))
    shell.new_repository(HAZARD)
    code, output = run_action(shell, clone, ours.get("with", {}))
    assert code == 1, output
    if uploads := [step["with"]["sarif_file"] for step in job["steps"] if "upload-sarif" in step["uses"]]:
        (run,) = json.loads((shell.folder / uploads[0]).read_text())["runs"]
        assert [result["ruleId"] for result in run["results"]] == ["RT101"]
    else:
        assert re.search(r"^::warning .*file=train\.py,.*line=4", output, re.MULTILINE), output

    shell.write(HARMLESS_CALLER)
    code, output = run_action(shell, clone, ours.get("with", {}))
    assert code == 0, output


def test_action_inputs_stay_text(shell, wheel):
    odd = "--a $(touch ran) *"
    shell.new_repository({f"{top}/{name}": HAZARD[name] for top in (odd, "b", "c") for name in HAZARD})
    inputs = {"wheel": str(wheel), "paths": f"{odd}\nb\n", "args": "--exit-zero --select RT101"}
    code, output = run_action(shell.setting(CC="false"), ROOT, inputs | {"output-format": "json"})
    assert code == 0, output
    assert [finding["path"] for finding in json.loads(output)["findings"]] == [
        f"{odd}/train.py",
        "b/train.py",
    ]
    assert not (shell.folder / "ran").exists()


@pytest.mark.parametrize("recipe", WORKFLOWS)
def test_github_recipe_passes_actionlint(recipe, shell):
    shell.run(ROOT / "scripts/setup", "actionlint")
    # As a local action, ours has its inputs and its own metadata checked too.
    workflow = OUR_ACTION.sub("./action", recipe)
    action = (ROOT / "action.yml").read_bytes()
    shell.new_repository({".github/workflows/lint.yml": workflow, "action/action.yml": action})
    assert shell.attempt(shutil.which("actionlint") or CACHE / "actionlint/bin/actionlint") == (0, "")


@pytest.mark.parametrize("recipe", recipes(lambda text: "script:" in text))
def test_gitlab_recipe(recipe, shell, published, tmp_path):
    (job,) = yaml.safe_load(recipe).values()
    shell = shell.new_repository(HAZARD).in_new_environment(tmp_path / "image")
    (tmp_path / "image/bin/apt-get").write_text(APT_GET % (ROOT / "scripts/packages/build.txt"))
    (tmp_path / "image/bin/apt-get").chmod(0o755)
    shell = shell.setting(
        GIT_ALLOW_PROTOCOL="file",
        GIT_CONFIG_COUNT=1,
        GIT_CONFIG_KEY_0=f"url.file://{published}.insteadOf",
        GIT_CONFIG_VALUE_0=re.search(r"git\+(\S+)", recipe)[1],
    )
    code, output = shell.attempt("bash", "-eo", "pipefail", "-c", "\n".join(job["script"]))
    assert code == 1, output
    assert "train.py:4:10: warning RT101" in output
    assert job["artifacts"]["when"] == "always"
    (issue,) = json.loads((shell.folder / job["artifacts"]["reports"]["codequality"]).read_text())
    assert issue["location"]["path"] == "train.py"
