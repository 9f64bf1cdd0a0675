"""The code blocks of the documentation, so that tests can run them as printed."""

import re
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

from support.paths import ROOT

FENCED = re.compile(r"^( *)```(\w*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Block:
    place: str  # "docs/ci.md:17"
    text: str


def repository_files(*patterns: str) -> list[Path]:
    """The tracked and the new files of the checkout."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *patterns]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return sorted({ROOT / name for name in names if (ROOT / name).is_file()})


def code_blocks(text: str, language: str, name: str = "") -> list[Block]:
    return [
        Block(f"{name}:{len(text[: found.end(2)].splitlines())}", textwrap.dedent(found[3]))
        for found in FENCED.finditer(text)
        if found[2] == language
    ]


def documented_blocks(language: str) -> list[Block]:
    return [
        block
        for path in repository_files("*.md")
        for block in code_blocks(path.read_text("utf-8"), language, str(path.relative_to(ROOT)))
    ]


def sections(text: str) -> dict[str, str]:
    """The text under each second-level heading, in order."""
    parts = re.split(r"^## (.*)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))
