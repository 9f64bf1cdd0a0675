"""A real headless Neovim, and the VS Code extension's package."""

import json
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from support import ROOT, environment
from support.editor import TRAINING

WIDE = TRAINING.replace("train_step(loss, epoch)", 'label = "é😀"; train_step(loss, epoch)')


def neovim(project, binary, *arguments):
    homes = {f"XDG_{kind}_HOME": str(project.root / ".home") for kind in ("CACHE", "DATA", "STATE")}
    done = subprocess.run(
        ["nvim", "--headless", "--clean", "-n", *arguments],
        cwd=project.root,
        env=environment(RETRACELINT_BINARY=str(binary), **homes),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=400,
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_neovim_shows_a_diagnostic_applies_its_fix_and_sees_it_clear(project, binary, line_end):
    text = WIDE.replace("\n", line_end).encode()
    project.write({"my model.py": text, "expected.py": text})
    project.run("check", "--fix", "expected.py")
    neovim(project, binary, "my model.py", "-S", Path(__file__).with_name("neovim.lua"))
    assert json.loads(project.read("seen.json")) == {"code": "RT101", "underlined": "epoch"}
    assert project.read("my model.py") == project.read("expected.py") != text.decode()


def test_the_documented_errorformat_fills_the_quickfix_list(project, binary):
    settings = re.search(r"```vim\n(.*?)```", (ROOT / "docs" / "editors.md").read_text(), re.S)[1]
    project.write({"main.py": TRAINING, "settings.vim": settings})
    find_binary = f"let $PATH = '{binary.parent}:' . $PATH"
    entries = "map(getqflist(), {_, e -> [bufname(e.bufnr), e.lnum, e.col, e.type]})"
    save = f"call writefile([json_encode({entries})], 'q')"
    neovim(
        project,
        binary,
        "-c",
        find_binary,
        "-S",
        "settings.vim",
        "-c",
        "silent make",
        "-c",
        save,
        "-c",
        "qall!",
    )
    assert json.loads(project.read("q")) == [["main.py", 11, 22, "w"]]


@pytest.mark.packaging
def test_the_extension_is_packaged(project):
    ignored = shutil.ignore_patterns("node_modules", "dist")
    extension = shutil.copytree(
        ROOT / "editors" / "vscode", project.root / "editors" / "vscode", ignore=ignored
    )
    shutil.copy(ROOT / "LICENSE", project.root)
    subprocess.run([extension / "package.sh"], check=True)
    with zipfile.ZipFile(extension / "dist" / "retracelint.vsix") as package:
        manifest = json.loads(package.read("extension/package.json"))
        assert b"retracelint" in package.read("extension/" + manifest["main"].removeprefix("./"))
        assert b"vscode-languageclient" in package.read("extension/dist/THIRD_PARTY_NOTICES.txt")
    assert project.run("--version").stdout.split() == [manifest["name"], manifest["version"]]
