"""Labelled programs, and whether findings agree with the labels.

A case is a .py file, or a folder that holds main.py. `# expect: RT101` marks a statement to report, and
`# expect: RT101 note` one that deserves no more than a note. A case with no mark is clean.
"""

import ast
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from support.paths import ROOT
from support.project import Finding

CASES = ROOT / "corpus" / "cases"
MARK = re.compile(r"[ \t]*# expect: *(RT\d+(?:, *RT\d+)*)( note\b)?.*")
# One hazard can often be described as more than one of these.
ARGUMENT_RULES = {"RT101", "RT102", "RT103", "RT104"}
MAY_BE_NOTES = ("RT203", "RT204", "RT3")


@dataclass(frozen=True)
class Mark:
    code: str
    path: str
    lines: range
    is_note: bool = False

    def __str__(self) -> str:
        return f"{self.code} at {self.path}:{self.lines.start}"

    def covers(self, path: str, line: int) -> bool:
        return path == self.path and line in self.lines

    def is_met_by(self, finding: Finding) -> bool:
        same_rule = finding["code"] == self.code or {finding["code"], self.code} <= ARGUMENT_RULES
        if finding["severity"] == "note":
            right_severity = self.is_note or self.code.startswith(MAY_BE_NOTES)
        else:
            right_severity = not self.is_note
        here = any(self.covers(place["path"], place["line"]) for place in [finding, *finding["why"]])
        return same_rule and right_severity and here


def statement_lines(source: str, line: int) -> range:
    """The lines of the simple statement, or the compound statement's header, that holds `line`."""
    innermost = range(line, line + 1)
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.stmt):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            body = getattr(node, "body", None)
            last = max(node.lineno, body[0].lineno - 1) if body else node.end_lineno or node.lineno
            if first <= line <= last:
                innermost = range(first, last + 1)
    return innermost


@dataclass(frozen=True)
class Case:
    name: str
    files: Mapping[str, str]  # without the marks, so that neither they nor the name can give the answer away
    marks: tuple[Mark, ...]

    @staticmethod
    def from_sources(name: str, sources: Mapping[str, str]) -> "Case":
        marks = tuple(
            Mark(code, path, statement_lines(source, number), is_note=bool(found[2]))
            for path, source in sources.items()
            for number, text in enumerate(source.split("\n"), 1)
            if (found := MARK.search(text))
            for code in re.findall(r"RT\d+", found[1])
        )
        return Case(name, {path: MARK.sub("", source) for path, source in sources.items()}, marks)

    @staticmethod
    def load(path: Path) -> "Case":
        if path.is_dir():
            files = {file.relative_to(path).as_posix(): file for file in sorted(path.rglob("*.py"))}
        else:
            files = {"main.py": path}
        name = path.resolve().relative_to(CASES) if path.resolve().is_relative_to(CASES) else path
        return Case.from_sources(str(name), {key: file.read_text("utf-8") for key, file in files.items()})

    def missed(self, findings: list[Finding]) -> list[Mark]:
        return [mark for mark in self.marks if not any(map(mark.is_met_by, findings))]

    def false_alarms(self, findings: list[Finding]) -> list[Finding]:
        is_hazard = any(not mark.is_note for mark in self.marks)
        return [] if is_hazard else [finding for finding in findings if finding["severity"] != "note"]

    def mistakes(self, findings: list[Finding]) -> list[str]:
        alarm = "false alarm {code} at {path}:{line}: {message}"
        return [f"missed {mark}" for mark in self.missed(findings)] + [
            alarm.format(**finding) for finding in self.false_alarms(findings)
        ]


def case_paths(path: Path) -> Iterator[Path]:
    if path.suffix == ".py" or (path / "main.py").is_file():
        yield path
    elif path.is_dir():
        for entry in sorted(path.iterdir()):
            yield from case_paths(entry)


def load_cases(*paths: Path) -> list[Case]:
    """The cases at or under `paths`; by default, the whole corpus."""
    return [Case.load(case) for path in paths or [CASES] for case in case_paths(path)]
