"""A folder of Python files, and the real binary run inside it."""

import json
import os
import subprocess
import tempfile
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.paths import BINARY

Finding = dict[str, Any]
Files = Mapping[str, str | bytes]

# Sanitizers exit with 1 by default, which would read as "there are findings".
SANITIZER_EXIT = 86
SANITIZERS = ("ASAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "UBSAN_OPTIONS")
# Generous: it turns a hang into a failure, and measures nothing.
TIMEOUT_SECONDS = 300


def environment(**overrides: str) -> dict[str, str]:
    """This process's environment, without what would let the developer's set-up change a result."""
    personal = ("NO_COLOR", "FORCE_COLOR", "GIT_", "GITHUB_", "CI_", "PRE_COMMIT")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(personal)}
    sanitizers = dict.fromkeys(SANITIZERS, f"exitcode={SANITIZER_EXIT}")
    git = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "XDG_CONFIG_HOME": os.devnull}
    return kept | sanitizers | git | overrides


@dataclass(frozen=True)
class Result:
    returncode: int
    stdout: str
    stderr: str

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)


@dataclass(frozen=True)
class Project:
    root: Path

    def write(self, files: Files | str) -> None:
        """Text is dedented and loses a first empty line; bytes are kept. A lone text is main.py."""
        for name, content in ({"main.py": files} if isinstance(files, str) else files).items():
            if isinstance(content, str):
                content = textwrap.dedent(content).removeprefix("\n").encode()
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content)

    def read(self, name: str = "main.py") -> str:
        return (self.root / name).read_bytes().decode()

    def run(
        self,
        *arguments: str | Path,
        stdin: str | bytes = b"",
        cwd: str | Path = ".",
        env: Mapping[str, str] | None = None,
    ) -> Result:
        """Run `retracelint ARGUMENTS`. A crash, a hang or a sanitizer's report fails the test."""
        done = subprocess.run(
            [BINARY, *arguments],
            input=stdin.encode() if isinstance(stdin, str) else stdin,
            cwd=self.root / cwd,
            env=environment(**(env or {})),
            capture_output=True,
            timeout=TIMEOUT_SECONDS,
            check=False,
        )
        stdout, stderr = (text.decode(errors="surrogateescape") for text in (done.stdout, done.stderr))
        if done.returncode not in (0, 1, 2):
            raise AssertionError(f"retracelint ended with {done.returncode}:\n{stderr}")
        return Result(done.returncode, stdout, stderr)

    def report(self, *arguments: str | Path) -> Any:
        """The JSON document of `retracelint check ARGUMENTS`."""
        result = self.run("check", "--output-format", "json", *arguments)
        if result.returncode == 2:
            raise AssertionError(f"retracelint refused to run:\n{result.stderr}")
        return result.json

    def check(self, files: Files | str, *arguments: str | Path) -> list[Finding]:
        """Write `files`, check the project, and return the findings."""
        self.write(files)
        findings: list[Finding] = self.report(*arguments)["findings"]
        return findings


def check_alone(files: Files | str, *arguments: str) -> list[Finding]:
    """The findings in `files`, checked in a folder of their own and without settings."""
    with tempfile.TemporaryDirectory() as folder:
        return Project(Path(folder).resolve()).check(files, "--isolated", *arguments)


def codes(findings: list[Finding]) -> list[str]:
    return [finding["code"] for finding in findings]


def places(findings: list[Finding]) -> list[str]:
    """Each finding as "path:line:column CODE"."""
    return ["{path}:{line}:{column} {code}".format(**finding) for finding in findings]
