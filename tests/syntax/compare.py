"""Checks one file's outline and trees, as dump_syntax prints them, against CPython's `ast`."""

import ast
import importlib.util
import json
import subprocess
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from syntax.from_ast import Converter, captures, in_scope
from syntax.nodes import Kind, Node, as_dumped, difference, name_of

STATEMENT, FUNCTION, CLASS = range(3)
DECORATED, IMPORT, COMPOUND, LOOPS, STAR_IMPORT = 1, 2, 4, 8, 16
ATTRIBUTE, CALLED, STORED, ON_DECORATOR = 1, 2, 4, 8
DEFINITIONS = {ast.FunctionDef: FUNCTION, ast.AsyncFunctionDef: FUNCTION, ast.ClassDef: CLASS}


def dumps(program: Path, paths: Iterable[Path]) -> Iterator[Any]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        for path in paths:
            print(path, file=process.stdin, flush=True)
            yield json.loads(process.stdout.readline())
    assert process.returncode == 0


def parse(saved: bytes) -> tuple[bytes, ast.Module] | None:
    """The UTF-8 text and its tree, or None for what this Python cannot read."""
    try:
        with warnings.catch_warnings(action="ignore"):
            text = importlib.util.decode_source(saved.replace(b"\r\n", b"\n").replace(b"\r", b"\n"))
            return text.encode(), ast.parse(text)
    except (SyntaxError, ValueError, LookupError, RecursionError, MemoryError):
        return None


def local_name(alias: ast.alias) -> int:
    return 0 if alias.name == "*" else name_of(alias.asname or alias.name.split(".")[0])


def expected_imports(module: ast.Module) -> list[list[Any]]:
    nodes = [node for node in ast.walk(module) if isinstance(node, ast.Import | ast.ImportFrom)]
    return [
        [node.level, local_name(alias), as_dumped(node.module or ""), as_dumped(alias.name)]
        if isinstance(node, ast.ImportFrom)
        else [0, local_name(alias), as_dumped(alias.name), ""]
        for node in sorted(nodes, key=lambda node: (node.lineno, node.col_offset))
        for alias in node.names
    ]


def bound_names(statements: list[ast.stmt]) -> Iterator[int]:
    nodes = list(in_scope(statements))
    private = {n for node in nodes if isinstance(node, ast.comprehension) for n in ast.walk(node.target)}
    for node in nodes:
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load) and node not in private:
            yield name_of(node.id)
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from filter(None, (local_name(alias) for alias in node.names))
        elif isinstance(node, ast.match_case):
            yield from map(name_of, captures(node.pattern))
        elif (
            isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.ExceptHandler)
            and node.name
        ):
            yield name_of(node.name)


def mentioned(nodes: list[ast.AST], text: Converter) -> Iterator[tuple[str, str, int]]:
    """Each name with its owner, if that is sure, and the flags that it must have."""
    everything = [inner for node in nodes for inner in ast.walk(node)]
    decorators = [d for node in everything for d in getattr(node, "decorator_list", ())]
    on_decorator = {inner for decorator in decorators for inner in ast.walk(decorator)}
    for node in everything:
        if not isinstance(node, ast.Name | ast.Attribute):
            continue
        end = text.span(node)["end"]
        name = node.id if isinstance(node, ast.Name) else node.attr
        is_placed = text.text.endswith(name.encode(), 0, end)
        flags = CALLED * (is_placed and text.text[end : end + 1] == b"(") | ON_DECORATOR * (
            node in on_decorator
        )
        owner = ""
        if isinstance(node, ast.Attribute):
            flags |= ATTRIBUTE | STORED * isinstance(node.ctx, ast.Store)
            owner = getattr(node.value, "id", None) or getattr(node.value, "attr", "")
            owner *= text.text.endswith(f"{owner}.{name}".encode(), 0, end)
        yield name, owner, flags


def expected_flags(statements: list[Any], kind: int) -> int:
    nodes = [node for statement in statements for node in ast.walk(statement)]
    return (
        DECORATED * bool(getattr(statements[0], "decorator_list", None))
        | IMPORT * all(isinstance(statement, ast.Import | ast.ImportFrom) for statement in statements)
        | COMPOUND * (kind == STATEMENT and bool({"body", "cases"} & set(statements[0]._fields)))
        | LOOPS
        * any(isinstance(node, ast.For | ast.AsyncFor | ast.While | ast.comprehension) for node in nodes)
        | STAR_IMPORT
        * (kind != CLASS and any(isinstance(node, ast.alias) and node.name == "*" for node in nodes))
    )


def outline_differences(unit: Any, statements: list[Any], converter: Converter) -> Iterator[str]:
    first, kind = statements[0], DEFINITIONS.get(type(statements[0]), STATEMENT)
    expected = (kind, name_of(first.name) if kind != STATEMENT else 0, expected_flags(statements, kind))
    if (unit["kind"], unit["name"], unit["flags"]) != expected:
        yield f"the unit's kind, name and flags are not {expected}"
    if not set(bound_names(statements)) <= set(unit["binds"]):
        yield "a bound name is missing"
    found: dict[int, list[tuple[int, int]]] = {}
    for name, owner, flags in unit["mentions"]:
        found.setdefault(name, []).append((owner, flags))
    own = [*first.decorator_list, *first.bases, *first.keywords] if kind == CLASS else statements
    for name, owner, flags in set(mentioned(own, converter)):
        rows = found.get(name_of(name) % 2**32, [])
        if not any(f & flags == flags and (not owner or o == name_of(owner) % 2**32) for o, f in rows):
            yield f"the mention of {owner}.{name} with flags {flags} is missing"


def tree_difference(unit: Any, statements: list[Any], converter: Converter) -> str | None:
    if "error" in unit:
        return f"refused: {unit['error']} at {unit['place']}"
    if unit["kind"] == STATEMENT:
        return difference(converter.block(statements), unit["tree"])
    if unit["kind"] == FUNCTION:
        return difference(converter.convert(statements[0]), unit["tree"])
    header = converter.of_ClassDef(ast.ClassDef(**vars(statements[0]) | {"body": []}))
    return difference(header._replace(body=Node(Kind.BLOCK), **converter.span(statements[0])), unit["tree"])


def suite_differences(units: list[Any], body: list[Any], converter: Converter) -> Iterator[str]:
    statements_of: list[list[Any]] = [[] for _ in units]
    index = 0
    for statement in body:
        start = converter.span(statement)["start"]
        while index < len(units) and units[index]["end"] <= start:
            index += 1
        if index < len(units) and units[index]["start"] <= start:
            statements_of[index].append(statement)
        elif not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
            yield f"line {statement.lineno}: the statement is in no unit"
    for unit, statements in zip(units, statements_of, strict=True):
        if not statements or (
            len(statements) > 1
            and statements[0].lineno != statements[1].lineno
            and hasattr(statements[0], "body")
        ):
            yield f"byte {unit['start']}: the unit holds {len(statements)} statements"
            continue
        found = [
            *outline_differences(unit, statements, converter),
            tree_difference(unit, statements, converter),
        ]
        yield from (f"line {statements[0].lineno}: {text}" for text in found if text)
        if unit["kind"] == CLASS:
            yield from suite_differences(unit["members"], statements[0].body, converter)


def differences(dump: Any, text: bytes, module: ast.Module) -> list[str]:
    if dump["error"] or dump["text"] != as_dumped(text):
        return [f"refused: {dump['error']}" if dump["error"] else "the decoded text differs"]
    found = list(suite_differences(dump["units"], module.body, Converter(text)))
    return found if dump["imports"] == expected_imports(module) else [*found, "the imports differ"]
