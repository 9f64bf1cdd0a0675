"""Changes to a program that leave what it does alone."""

import ast
import builtins
import hashlib
import symtable
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

Program = Mapping[str, str]
Definition = ast.FunctionDef | ast.ClassDef

# Keras passes these to an override by keyword.
FRAMEWORK_KEYWORDS = {"training", "mask", "logs", "sample_weight"}


def normalised(program: Program) -> Program:
    """With no comments, and each statement on one line."""
    return {name: ast.unparse(ast.parse(source)) + "\n" for name, source in program.items()}


def names_to_keep(node: ast.AST, own_modules: set[str]) -> Iterator[str]:
    """The spellings in `node` that something outside the program, or a look-up by text, may depend on."""
    match node:
        case ast.Attribute(attr=name) | ast.keyword(arg=str(name)) | ast.Constant(value=str(name)):
            yield name
        case ast.Import(names=aliases):
            yield from (alias.name.partition(".")[0] for alias in aliases)
        case ast.ImportFrom(module=module, names=aliases, level=0) if module not in own_modules:
            yield from (alias.name for alias in aliases)
        case ast.ClassDef(body=members):
            for member in members:
                if isinstance(member, Definition):
                    yield member.name
                else:
                    yield from (part.id for part in ast.walk(member) if isinstance(part, ast.Name))


def renamed(program: Program) -> Program:
    """With meaningless names for variables, parameters, functions, classes and import aliases."""
    trees = {name: ast.parse(source) for name, source in program.items()}
    nodes = [node for tree in trees.values() for node in ast.walk(tree)]
    own_modules = {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in program}
    kept = {name for node in nodes for name in names_to_keep(node, own_modules)}
    kept |= {part for name in program for part in PurePosixPath(name).with_suffix("").parts}
    kept |= {*dir(builtins), *FRAMEWORK_KEYWORDS, "*"}

    def new(name: str) -> str:
        is_kept = name in kept or name.startswith("__") or "." in name
        return name if is_kept else "n" + hashlib.sha256(name.encode()).hexdigest()[:8]

    for node in nodes:
        match node:
            case ast.Name():
                node.id = new(node.id)
            case ast.arg():
                node.arg = new(node.arg)
            case ast.Global() | ast.Nonlocal():
                node.names = [new(name) for name in node.names]
            case ast.alias():
                node.name, node.asname = new(node.name), node.asname and new(node.asname)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef() | ast.ExceptHandler() if (
                node.name
            ):
                node.name = new(node.name)
    return {name: ast.unparse(tree) + "\n" for name, tree in trees.items()}


def bound_names(node: ast.AST) -> list[str]:
    names = []
    for part in ast.walk(node):
        if isinstance(part, Definition):
            names.append(part.name)
        elif isinstance(part, ast.Name) and not isinstance(part.ctx, ast.Load):
            names.append(part.id)
    return names


def can_move(definition: Definition, module: ast.Module) -> bool:
    """Whether it needs nothing of its module but the imports, and is the only thing of its name."""
    others = {name for other in module.body if other is not definition for name in bound_names(other)}
    parts = list(ast.walk(definition))
    if definition.name in others or any(isinstance(part, ast.Global) for part in parts):
        return False
    table = symtable.symtable(ast.unparse(definition), "", "exec")
    return not set(global_names(table)) & others


def global_names(table: symtable.SymbolTable) -> Iterator[str]:
    yield from (symbol.get_name() for symbol in table.get_symbols() if symbol.is_global())
    for child in table.get_children():
        yield from global_names(child)


def with_a_helper_moved(program: Program) -> Iterator[Program]:
    """One program for each function or class of main.py that can live in a module of its own."""
    module = ast.parse(program["main.py"])
    imports = [statement for statement in module.body if isinstance(statement, ast.Import | ast.ImportFrom)]
    for definition in module.body:
        if isinstance(definition, Definition) and can_move(definition, module):
            stand_in = ast.parse(f"from moved import {definition.name}").body[0]
            rest = [stand_in if statement is definition else statement for statement in module.body]
            texts: dict[str, list[ast.stmt]] = {"main.py": rest, "moved.py": [*imports, definition]}
            yield {**program} | {
                name: ast.unparse(ast.Module(body, [])) + "\n" for name, body in texts.items()
            }
