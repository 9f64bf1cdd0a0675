"""Each way of installing gives a program that works away from the source."""

import json
import shutil
import sys
import tarfile
import tomllib
import zipfile

import pytest
from user import HAZARD, PACKAGING, Shell

from support import ROOT
from support.markdown import code_blocks, sections

pytestmark = PACKAGING
VERSION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
LICENSES = {"LICENSE", "jansson.txt", "pcre2.txt", "tree-sitter.txt", "tree-sitter-python.txt"}


def assert_works(shell, *program):
    shell.write(HAZARD)
    assert shell.run(*program, "--version").split()[:2] == ["retracelint", VERSION]
    assert "python-value-argument" in shell.run(*program, "explain", "RT101")
    code, output = shell.attempt(*program, "check", "--output-format", "json")
    (finding,) = json.loads(output)["findings"]
    assert (code, finding["code"], finding["path"]) == (1, "RT101", "train.py")
    assert finding["records"]


@pytest.mark.parametrize("source", ["folder", "git", "wheel"])
def test_pip_install(source, shell, clone, tmp_path, request):
    shell = shell.in_new_environment(tmp_path / "venv")
    if source == "folder":
        Shell(clone, shell.env).run("pip", "install", ".")
    elif source == "git":
        shell.run("pip", "install", f"git+file://{clone}")
    else:
        shell.setting(CC="false").run("pip", "install", "--no-index", request.getfixturevalue("wheel"))
    shutil.rmtree(clone)
    assert_works(shell.setting(PATH=tmp_path / "venv" / "bin"), "retracelint")
    assert_works(shell.setting(PATH="/nowhere"), tmp_path / "venv/bin/python", "-m", "retracelint")


def test_module_finds_the_program_in_a_target_folder(shell, wheel, tmp_path):
    shell.run(sys.executable, "-m", "pip", "install", "--no-index", "--target", tmp_path / "site", wheel)
    shell = shell.setting(PYTHONPATH=tmp_path / "site")
    assert_works(shell, sys.executable, "-m", "retracelint")

    (tmp_path / "site/bin/retracelint").unlink()
    code, output = shell.attempt(sys.executable, "-m", "retracelint", "--version")
    assert code == 2
    assert "install it again" in output


def test_wheel_is_self_contained(shell, wheel):
    assert wheel.name.startswith(f"retracelint-{VERSION}-py3-none-")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(shell.folder)
    licenses = shell.folder / f"retracelint-{VERSION}.dist-info" / "licenses"
    assert {path.name for path in licenses.iterdir()} >= LICENSES
    assert "Redistribution and use in source and binary forms" in (licenses / "pcre2.txt").read_text()
    assert "Permission is hereby granted" in (licenses / "jansson.txt").read_text()

    lister = ["otool", "-L"] if sys.platform == "darwin" else ["readelf", "--dynamic"]
    libraries = shell.run(*lister, f"retracelint-{VERSION}.data/scripts/retracelint")
    assert "libc." in libraries or "libSystem" in libraries
    assert "pcre2" not in libraries
    assert "jansson" not in libraries


def test_source_archive_holds_only_the_project(wheel):
    with tarfile.open(wheel.with_name(f"retracelint-{VERSION}.tar.gz")) as archive:
        names = [name.partition("/")[2] for name in archive.getnames()]
    assert {"CMakeLists.txt", "grammars/pins.txt", "LICENSE"} <= set(names)
    assert [name for name in names if name.startswith(("build", ".git/")) or "node_modules" in name] == []


def test_cmake_install_as_documented(shell, clone, tmp_path):
    (recipe,) = code_blocks(sections((ROOT / "docs/install.md").read_text())["With CMake"], "sh")
    # Configuring first gives the recipe the options that let it share the other tests' compiles.
    builder = Shell(clone, shell.env)
    builder.run("cmake", "-G", "Ninja", "-B", "build", "-DRETRACELINT_LTO=OFF", "-DRETRACELINT_WERROR=OFF")
    builder.run("sh", "-ec", recipe.text.replace("$HOME", str(tmp_path)))
    shutil.rmtree(clone)

    prefix = tmp_path / ".local"
    assert_works(shell, prefix / "bin/retracelint")
    assert "output-format" in shell.setting(MANPATH=prefix / "share/man").run("man", "retracelint")
    for completion in (
        "bash-completion/completions/retracelint",
        "zsh/site-functions/_retracelint",
        "fish/vendor_completions.d/retracelint.fish",
    ):
        assert "output-format" in (prefix / "share" / completion).read_text()
    assert {path.name for path in (prefix / "share/doc/retracelint").iterdir()} >= LICENSES


def test_run_script_builds_quietly_and_runs_where_it_is_called(shell, clone):
    shell.write(HAZARD)
    toolchain = shell.folder.parent / "toolchain.cmake"
    toolchain.write_text(
        'set(RETRACELINT_LTO OFF CACHE BOOL "")\nset(RETRACELINT_WERROR OFF CACHE BOOL "")\n'
    )
    run = "../retracelint/scripts/run check --output-format json --stdin-filename piped.py - < train.py"
    code, output = shell.setting(CMAKE_TOOLCHAIN_FILE=toolchain).attempt("sh", "-c", run)
    assert (code, [finding["path"] for finding in json.loads(output)["findings"]]) == (1, ["piped.py"])

    (clone / "analyzer/cli/main.c").write_text("not C")
    code, output = shell.attempt(clone / "scripts/run", "--version")
    assert code == 2
    assert "main.c" in output
