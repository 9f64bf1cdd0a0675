"""The tree of analyzer/syntax/tree.h as Python data, in the layout that dump_syntax prints."""

import enum
import functools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

HEADER = (Path(__file__).parents[2] / "analyzer" / "syntax" / "tree.h").read_text()


def constants(prefix: str) -> Any:
    return enum.IntEnum(prefix, re.findall(rf"^  {prefix}_(\w+),", HEADER, re.M), start=0)


Kind, Op = constants("NODE"), constants("OP")
ASYNC, GENERATOR, BYTES, IRREFUTABLE = 1, 2, 4, 8


class Node(NamedTuple):
    """A start, an end or a text of None matches anything."""

    kind: int
    op: int = 0
    flags: int = 0
    start: int | None = None
    end: int | None = None
    value: float = 0
    text: str | None = ""
    left: "Node | None" = None
    right: "Node | None" = None
    extra: "Node | None" = None
    body: "Node | None" = None
    otherwise: "Node | None" = None
    items: Sequence["Node"] = ()


def as_dumped(text: str | bytes) -> str:
    if isinstance(text, str):
        text = re.sub("[\ud800-\udfff]", "\ufffd", text).encode()
    return text.decode("latin-1")


def hash_mix(a: int, b: int) -> int:
    mixed = ((a ^ a >> 31 ^ 0x9E3779B97F4A7C15) * 0xBF58476D1CE4E5B9 + b) % 2**64
    mixed = (mixed ^ mixed >> 29) * 0x94D049BB133111EB % 2**64
    return mixed ^ mixed >> 32


@functools.cache
def name_of(identifier: str) -> int:
    """base/hash.h's hash_text."""
    text = identifier.encode()
    state = len(text)
    for start in range(0, len(text) + 1, 16):
        low, high = (int.from_bytes(text[at : at + 8], "little") for at in (start, start + 8))
        state = hash_mix((state * 0x9E3779B97F4A7C15 + low) % 2**64, high)
    return state


def difference(expected: Node | None, dumped: Any, with_spans: bool = True) -> str | None:
    """Describe the first place where the trees differ."""
    pending = [(expected, dumped, 0)]
    while pending:
        wanted, fields, offset = pending.pop()
        if wanted is None or fields is None:
            if wanted is not fields:
                return f"byte {offset}: a child is {'missing' if wanted else 'unexpected'}"
            continue
        found = Node(*fields)
        where = f"byte {found.start}: {Kind(found.kind).name}"
        for field, a, b in zip(Node._fields[:7], wanted, found, strict=False):
            if a != b and a is not None and (with_spans or field not in ("start", "end")):
                return f"{where} has {field} {b!r:.80}, not {a!r:.80}"
        if len(wanted.items) != len(found.items):
            return f"{where} has {len(found.items)} items, not {len(wanted.items)}"
        children = zip([*wanted[7:12], *wanted.items], [*found[7:12], *found.items], strict=True)
        pending += [(a, b, fields[3]) for a, b in children if a or b]
    return None
