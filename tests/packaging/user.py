"""A user's machine: a shell, empty virtual environments, and a project with a hazard across two files."""

import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
import yaml

from support import CACHE, Project, environment
from support.markdown import documented_blocks

PACKAGING = [pytest.mark.packaging, pytest.mark.xdist_group("packaging")]

TRACED = """
    import tensorflow as tf


    @tf.function
    def step(epoch):
        return epoch * 2
"""
LOOP = """
    from model import step

    for epoch in range(50):
        step(epoch)
"""
HAZARD = {"model.py": TRACED, "train.py": LOOP}
HARMLESS_CALLEE = {"model.py": TRACED.replace("@tf.function", "@tf.autograph.experimental.do_not_convert")}
HARMLESS_CALLER = {"train.py": LOOP.replace("step(epoch)", "step(1)")}

# Every install compiles the project. With the build folder at one place inside the source, ccache sees the
# same commands each time, and without link-time optimisation that leaves nearly nothing to do.
SHARED_BUILD = {
    "CCACHE_BASEDIR": os.path.realpath(tempfile.gettempdir()),
    "CCACHE_DIR": str(CACHE / "ccache"),
    "CCACHE_NOHASHDIR": "1",
    "CMAKE_ARGS": "-DRETRACELINT_LTO=OFF",
    "CMAKE_C_COMPILER_LAUNCHER": "ccache",
    "SKBUILD_BUILD_DIR": "build-wheel",
}
GIT_IDENTITY = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "test"), ("EMAIL", "test@example.com"))
}


@dataclass(frozen=True)
class Shell:
    folder: Path
    env: dict

    @staticmethod
    def at(folder):
        folder.mkdir(parents=True, exist_ok=True)
        env = environment(**SHARED_BUILD, **GIT_IDENTITY)
        # pip's own settings say where its index is.
        env["XDG_CONFIG_HOME"] = os.environ.get("XDG_CONFIG_HOME", str(Path.home() / ".config"))
        env.pop("PYTHONPATH", None)
        return Shell(folder, env)

    def setting(self, **variables):
        return replace(self, env=self.env | {name: str(value) for name, value in variables.items()})

    def preferring(self, folder):
        return self.setting(PATH=f"{folder}{os.pathsep}{self.env['PATH']}")

    def attempt(self, *command):
        """The exit code, and standard output and error together."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=1200,
        )
        return done.returncode, done.stdout

    def run(self, *command):
        code, output = self.attempt(*command)
        assert code == 0, f"{command} ended with {code}:\n{output}"
        return output

    def write(self, files):
        Project(self.folder).write(files)

    def commit(self, files):
        self.write(files)
        self.run("git", "add", "--all")
        return self.attempt("git", "commit", "--quiet", "--message", "Change")

    def new_repository(self, files):
        self.run("git", "init", "--quiet", "--initial-branch", "main")
        code, output = self.commit(files)
        assert code == 0, output
        return self

    def in_new_environment(self, folder):
        self.run(sys.executable, "-m", "venv", folder)
        return self.preferring(folder / "bin")


def recipes(is_wanted):
    """The distinct YAML blocks, of any Markdown file, whose text `is_wanted`."""
    distinct = {}
    for block in documented_blocks("yaml"):
        if "retracelint" in block.text and is_wanted(block.text):
            distinct.setdefault(repr(yaml.safe_load(block.text)), pytest.param(block.text, id=block.place))
    assert distinct, "the documentation has no such recipe"
    return list(distinct.values())
