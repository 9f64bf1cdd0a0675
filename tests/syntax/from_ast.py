"""The tree that lowering must give, made from CPython's `ast`."""

import ast
import functools
import itertools
import math
import re
import sys
from collections.abc import Iterable, Iterator
from typing import Any

from syntax.nodes import ASYNC, BYTES, GENERATOR, IRREFUTABLE, Kind, Node, Op, as_dumped, name_of

# fmt: off
OPERATORS = {
    "Add": Op.ADD, "Sub": Op.SUBTRACT, "Mult": Op.MULTIPLY, "Div": Op.DIVIDE, "FloorDiv": Op.FLOOR_DIVIDE,
    "Mod": Op.MODULO, "Pow": Op.POWER, "MatMult": Op.MATMUL, "LShift": Op.SHIFT_LEFT,
    "RShift": Op.SHIFT_RIGHT, "BitAnd": Op.BIT_AND, "BitOr": Op.BIT_OR, "BitXor": Op.BIT_XOR, "And": Op.AND,
    "Or": Op.OR, "Eq": Op.EQUAL, "NotEq": Op.NOT_EQUAL, "Lt": Op.LESS, "LtE": Op.LESS_EQUAL, "Gt": Op.GREATER,
    "GtE": Op.GREATER_EQUAL, "Is": Op.IS, "IsNot": Op.IS_NOT, "In": Op.IN, "NotIn": Op.NOT_IN, "Not": Op.NOT,
    "USub": Op.NEGATE, "UAdd": Op.PLUS, "Invert": Op.INVERT,
    "ListComp": Op.LIST, "SetComp": Op.SET, "DictComp": Op.DICT, "GeneratorExp": Op.GENERATOR,
}
# fmt: on

# The kind of each node that only renames its fields. `Async` and `Star` variants share a row.
RENAMED = {
    "Subscript": (Kind.SUBSCRIPT, "left=value right=slice"),
    "Slice": (Kind.SLICE, "left=lower right=upper extra=step"),
    "Starred": (Kind.STAR, "left=value"),
    "UnaryOp": (Kind.UNARY, "left=operand"),
    "BinOp": (Kind.BINARY, "left=left right=right"),
    "IfExp": (Kind.CONDITIONAL, "left=body extra=test right=orelse"),
    "NamedExpr": (Kind.WALRUS, "left=target right=value"),
    "Tuple": (Kind.TUPLE, "items=elts"),
    "List": (Kind.LIST, "items=elts"),
    "Set": (Kind.SET, "items=elts"),
    "comprehension": (Kind.CLAUSE, "left=target right=iter items=ifs"),
    "Await": (Kind.AWAIT, "left=value"),
    "Yield": (Kind.YIELD, "left=value"),
    "YieldFrom": (Kind.YIELD_FROM, "left=value"),
    "Assign": (Kind.ASSIGN, "items=targets right=value"),
    "AugAssign": (Kind.AUGMENTED, "left=target right=value"),
    "Return": (Kind.RETURN, "left=value"),
    "Raise": (Kind.RAISE, "left=exc right=cause"),
    "Assert": (Kind.ASSERT, "left=test right=msg"),
    "Delete": (Kind.DELETE, "items=targets"),
    "Pass": (Kind.PASS, ""),
    "TypeAlias": (Kind.PASS, ""),
    "Break": (Kind.BREAK, ""),
    "Continue": (Kind.CONTINUE, ""),
    "Import": (Kind.IMPORT, "items=names"),
    "If": (Kind.IF, "left=test body=body otherwise=orelse"),
    "For": (Kind.FOR, "left=target right=iter body=body otherwise=orelse"),
    "While": (Kind.WHILE, "left=test body=body otherwise=orelse"),
    "Try": (Kind.TRY, "body=body items=handlers otherwise=orelse extra=finalbody"),
    "With": (Kind.WITH, "items=items body=body"),
    "withitem": (Kind.WITH_ITEM, "left=context_expr right=optional_vars"),
    "Match": (Kind.MATCH, "left=subject items=cases"),
}


def named(kind: int, identifier: str, **fields: Any) -> Node:
    return Node(kind, value=name_of(identifier), text=as_dumped(identifier), **fields)


def optional_name(identifier: str | None) -> Node | None:
    return named(Kind.NAME, identifier) if identifier else None


def in_scope(nodes: Iterable[ast.AST]) -> Iterator[ast.AST]:
    """The nodes, and all below them but the bodies of definitions."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        yield node
        inner: list[Any] = []
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef | ast.Lambda):
            inner = node.body if isinstance(node.body, list) else [node.body]
        skipped = set(inner)
        pending += [child for child in ast.iter_child_nodes(node) if child not in skipped]


def generator_flag(body: list[Any]) -> int:
    return GENERATOR * any(isinstance(node, ast.Yield | ast.YieldFrom) for node in in_scope(body))


def captures(pattern: ast.AST) -> list[str]:
    """In source order."""
    inner = [name for child in ast.iter_child_nodes(pattern) for name in captures(child)]
    own = getattr(pattern, "name", None) or getattr(pattern, "rest", None)
    return [*inner, own] if own else inner


def is_irrefutable(pattern: ast.pattern) -> bool:
    if isinstance(pattern, ast.MatchOr):
        return is_irrefutable(pattern.patterns[-1])
    return isinstance(pattern, ast.MatchAs) and (not pattern.pattern or is_irrefutable(pattern.pattern))


class Converter:
    def __init__(self, text: bytes) -> None:
        self.text = text
        self.line_starts = [0, 0, *(match.end() for match in re.finditer(b"\n", text))]
        self.has_spans = True

    def span(self, node: Any) -> dict[str, Any]:
        if not hasattr(node, "lineno") or not self.has_spans:
            return {}
        start, end = self.line_starts[node.lineno], self.line_starts[node.end_lineno]
        return {"start": start + node.col_offset, "end": end + node.end_col_offset}

    def convert(self, node: Any) -> Any:
        if node is None:
            return None
        if isinstance(node, ast.Expr):
            return self.convert(node.value)
        name = type(node).__name__
        is_async = name.startswith("Async") or getattr(node, "is_async", False)
        name = name.removeprefix("Async").replace("TryStar", "Try")
        result = self.renamed(node, *RENAMED[name]) if name in RENAMED else getattr(self, f"of_{name}")(node)
        return result._replace(flags=result.flags | ASYNC * is_async, **self.span(node))

    def each(self, nodes: Iterable[Any]) -> list[Node]:
        return [self.convert(node) for node in nodes]

    def block(self, statements: list[ast.stmt]) -> Node | None:
        return Node(Kind.BLOCK, items=self.each(statements)) if statements else None

    def renamed(self, node: Any, kind: int, renames: str) -> Node:
        fields: dict[str, Any] = {"op": OPERATORS[type(node.op).__name__]} if hasattr(node, "op") else {}
        for ours, theirs in (rename.split("=") for rename in renames.split()):
            child = getattr(node, theirs)
            convert = (
                self.each if ours == "items" else self.block if isinstance(child, list) else self.convert
            )
            fields[ours] = convert(child)
        return Node(kind, **fields)

    def of_Name(self, node: ast.Name) -> Node:
        return named(Kind.NAME, node.id)

    def of_Attribute(self, node: ast.Attribute) -> Node:
        return named(Kind.ATTRIBUTE, node.attr, left=self.convert(node.value))

    def string(self, value: str | bytes, around: ast.AST) -> Node:
        span = self.span(around)
        # We have no table of character names.
        is_exact = b"\\N{" not in self.text[span.get("start") : span.get("end")]
        return Node(
            Kind.STRING, flags=BYTES * isinstance(value, bytes), text=as_dumped(value) if is_exact else None
        )

    def of_Constant(self, node: Any) -> Node:
        value = node.value
        if value is None or value is ...:
            return Node(Kind.NONE if value is None else Kind.ELLIPSIS)
        if isinstance(value, str | bytes):
            return self.string(value, node)
        if isinstance(value, int):
            number = float(value) if value.bit_length() <= 1024 and value <= sys.float_info.max else math.inf
            return Node(Kind.BOOL if isinstance(value, bool) else Kind.INT, value=number)
        return Node(Kind.FLOAT, value=value.imag if isinstance(value, complex) else value)

    def fields_of(self, joined: Any) -> Iterator[ast.expr]:
        for part in joined.values if joined else ():
            if isinstance(part, ast.FormattedValue):
                yield part.value
                yield from self.fields_of(getattr(part.format_spec, "values", None) and part.format_spec)

    def of_JoinedStr(self, node: ast.JoinedStr) -> Node:
        items = []
        for is_text, group in itertools.groupby(node.values, lambda part: isinstance(part, ast.Constant)):
            parts: list[Any] = list(group)
            if not is_text:
                # Before 3.12, the positions inside an f-string are not reliable.
                had_spans, self.has_spans = self.has_spans, sys.version_info >= (3, 12)
                items += self.each(self.fields_of(ast.JoinedStr(parts)))
                self.has_spans = had_spans
            elif text := "".join(part.value for part in parts):
                items.append(self.string(text, node))
        return Node(Kind.FORMAT, items=items)

    def arguments(self, positional: list[ast.expr], keywords: list[ast.keyword]) -> list[Node]:
        everything: list[Any] = [*positional, *keywords]
        return self.each(sorted(everything, key=lambda node: (node.lineno, node.col_offset)))

    def of_Call(self, node: ast.Call) -> Node:
        return Node(Kind.CALL, left=self.convert(node.func), items=self.arguments(node.args, node.keywords))

    def of_keyword(self, node: ast.keyword) -> Node:
        value = self.convert(node.value)
        return named(Kind.KEYWORD, node.arg, left=value) if node.arg else Node(Kind.DOUBLE_STAR, left=value)

    def of_BoolOp(self, node: ast.BoolOp) -> Node:
        op = OPERATORS[type(node.op).__name__]
        return functools.reduce(lambda a, b: Node(Kind.BINARY, op, left=a, right=b), self.each(node.values))

    def of_Compare(self, node: ast.Compare) -> Node:
        pairs = itertools.pairwise(self.each([node.left, *node.comparators]))
        steps = [
            Node(Kind.BINARY, OPERATORS[type(op).__name__], left=left, right=right)
            for op, (left, right) in zip(node.ops, pairs, strict=True)
        ]
        return steps[0] if len(steps) == 1 else Node(Kind.COMPARISONS, items=steps)

    def pair(self, key: ast.expr | None, value: ast.expr) -> Node:
        if key is None:
            return Node(Kind.DOUBLE_STAR, left=self.convert(value))
        return Node(Kind.PAIR, left=self.convert(key), right=self.convert(value))

    def of_Dict(self, node: ast.Dict) -> Node:
        return Node(Kind.DICT, items=list(map(self.pair, node.keys, node.values)))

    def of_ListComp(self, node: Any) -> Node:
        left = self.pair(node.key, node.value) if isinstance(node, ast.DictComp) else self.convert(node.elt)
        return Node(
            Kind.COMPREHENSION, OPERATORS[type(node).__name__], left=left, items=self.each(node.generators)
        )

    of_SetComp = of_DictComp = of_GeneratorExp = of_ListComp

    def parameters(self, node: ast.arguments) -> list[Node]:
        positional = [(a, Op.POSITIONAL_ONLY) for a in node.posonlyargs] + [
            (a, Op.POSITIONAL) for a in node.args
        ]
        defaults = [None] * (len(positional) - len(node.defaults)) + [*node.defaults]
        rows = [
            *((a, op, default) for (a, op), default in zip(positional, defaults, strict=True)),
            (node.vararg, Op.VARIADIC, None),
            *(
                (a, Op.KEYWORD_ONLY, default)
                for a, default in zip(node.kwonlyargs, node.kw_defaults, strict=True)
            ),
            (node.kwarg, Op.VARIADIC_KEYWORDS, None),
        ]
        return [
            named(
                Kind.PARAMETER,
                a.arg,
                op=op,
                left=self.convert(a.annotation),
                right=self.convert(default),
                **self.span(a),
            )
            for a, op, default in rows
            if a
        ]

    def of_Lambda(self, node: ast.Lambda) -> Node:
        flags = generator_flag([node.body])
        return Node(Kind.LAMBDA, flags=flags, items=self.parameters(node.args), left=self.convert(node.body))

    def definition(self, kind: int, node: Any, **fields: Any) -> Node:
        decorators = Node(Kind.LIST, items=self.each(node.decorator_list)) if node.decorator_list else None
        name = optional_name(node.name)
        return named(kind, node.name, left=name, extra=decorators, body=self.block(node.body), **fields)

    def of_FunctionDef(self, node: ast.FunctionDef) -> Node:
        result, parameters = self.convert(node.returns), self.parameters(node.args)
        return self.definition(
            Kind.FUNCTION, node, flags=generator_flag(node.body), items=parameters, right=result
        )

    def of_ClassDef(self, node: ast.ClassDef) -> Node:
        return self.definition(Kind.CLASS, node, items=self.arguments(node.bases, node.keywords))

    def of_AnnAssign(self, node: ast.AnnAssign) -> Node:
        return self.renamed(node, Kind.ASSIGN, "right=value extra=annotation")._replace(
            items=self.each([node.target])
        )

    def of_Global(self, node: ast.Global | ast.Nonlocal) -> Node:
        kind = Kind.GLOBAL if isinstance(node, ast.Global) else Kind.NONLOCAL
        return Node(kind, items=[named(Kind.NAME, name) for name in node.names])

    of_Nonlocal = of_Global

    def of_ImportFrom(self, node: ast.ImportFrom) -> Node:
        return Node(
            Kind.IMPORT_FROM, value=node.level, text=as_dumped(node.module or ""), items=self.each(node.names)
        )

    def of_alias(self, node: ast.alias) -> Node:
        return Node(Kind.ALIAS, text=as_dumped(node.name), left=optional_name(node.asname))

    def of_ExceptHandler(self, node: ast.ExceptHandler) -> Node:
        return self.renamed(node, Kind.HANDLER, "left=type body=body")._replace(
            right=optional_name(node.name)
        )

    def of_match_case(self, node: ast.match_case) -> Node:
        pattern, value = node.pattern, None
        if isinstance(pattern, ast.MatchSingleton):
            value = self.of_Constant(pattern)
        elif isinstance(pattern, ast.MatchValue) and not isinstance(pattern.value, ast.BinOp | ast.JoinedStr):
            value = self.convert(pattern.value)
        return self.renamed(node, Kind.CASE, "extra=guard body=body")._replace(
            flags=IRREFUTABLE * is_irrefutable(pattern),
            left=value,
            items=[named(Kind.NAME, name) for name in captures(pattern)],
        )
