"""The examples in rules/*.md, as cases. A comment that starts with the rule's code marks the line."""

import re
from dataclasses import dataclass
from pathlib import Path

from support.cases import Case
from support.markdown import code_blocks, sections
from support.paths import ROOT


@dataclass(frozen=True)
class RuleDoc:
    path: Path
    code: str
    name: str
    sections: dict[str, str]

    def example(self, heading: str) -> Case:
        (block,) = code_blocks(self.sections[heading], "python")
        source = re.sub(r"# (RT\d+).*", r"# expect: \1", block.text)
        return Case.from_sources(f"{self.code} {heading}", {"main.py": source})


def rule_docs() -> list[RuleDoc]:
    docs = []
    for path in (ROOT / "rules").glob("*.md"):
        text = path.read_text("utf-8")
        _, code, name = text.partition("\n")[0].split()
        docs.append(RuleDoc(path, code, name, sections(text)))
    return sorted(docs, key=lambda doc: doc.code)
