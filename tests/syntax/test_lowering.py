"""Valid Python gives CPython's tree; anything else gives a clear error in one unit."""

import ast
import sysconfig
from pathlib import Path

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from support import tool
from syntax.compare import differences, dumps, parse
from syntax.from_ast import Converter
from syntax.nodes import Kind, Node, difference, name_of

AWKWARD = (Path(__file__).parent / "data" / "awkward.txt").read_text()


def compare(dump, code):
    return differences(dump(code), *parse(code.encode()))


def errors(units):
    """Each refused unit's line and message."""
    own = [(unit["place"][1], unit["error"]) for unit in units if "error" in unit]
    return own + [error for unit in units for error in errors(unit["members"])]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_awkward_syntax_matches_ast(dump, line_end):
    assert compare(dump, AWKWARD.rstrip().replace("\n", line_end)) == []


def test_standard_library_sample_matches_ast():
    library = Path(sysconfig.get_path("stdlib"))
    paths = [library / f"{name}.py" for name in ("dataclasses", "asyncio/tasks", "traceback", "json/decoder")]
    for path, result in zip(paths, dumps(tool("dump_syntax"), paths), strict=True):
        assert differences(result, *parse(path.read_bytes())) == []


@pytest.mark.parametrize(
    "other", ["x = a + b * d", "x = a * b + c", "x = a - b * c", "y = a + b * c", "x =a + b * c "]
)
def test_the_comparison_sees_a_difference(dump, other):
    result = dump("x = a + b * c") | {"text": other}
    assert differences(result, *parse(other.encode())) != []


# fmt: off
OPERATORS = ["+", "*", "//", "%", "**", "<<", "&", "^", "|", "and", "or", "<", "in", "not in", "is not"]
FORMS = [
    *(f"@ {operator} @" for operator in OPERATORS),
    "-@", "~@", "not @", "await @", "(@)", "@ if @ else @", "lambda p=@: @", "(w := @)", "@.n", "@(@, k=@)",
    "@(*@, **@)", "@[@]", "@[@:@, @]", "[@, *@]", "(@, @)", "{@: @}", "[@ for i in @ if @]", "(yield @)",
]
# fmt: on
STATEMENTS = [
    "@",
    "x = @, @",
    "x: @ = @",
    "(@).a, b = @",
    "with @ as a, @: @",
    "for a in @: @",
    "assert @, @",
]


def filled(forms, parts):
    def fill(form):
        count = form.count("@")
        template = form.replace("{", "{{").replace("}", "}}").replace("@", "{}")
        return st.lists(parts, min_size=count, max_size=count).map(lambda texts: template.format(*texts))

    return st.sampled_from(forms).flatmap(fill)


ATOMS = st.sampled_from(["a", "b.c", "type", "match", "print", "'s'", "f'{a}'", "1.5", "None"])
EXPRESSIONS = st.recursive(ATOMS, lambda parts: filled(FORMS, parts), max_leaves=8)


@settings(max_examples=200)
@given(filled(STATEMENTS, EXPRESSIONS))
def test_generated_statements_match_ast(dump, code):
    assume(parse(code.encode()))
    assert compare(dump, code) == []


# Syntax that the Python running the tests may not have, beside code with the same tree.
@pytest.mark.parametrize(
    ("code", "same"),
    [
        ("type X[T: int = str, *Ts, **P] = list[T]", "pass"),
        ("if a:\n  def f[T: (a, b) = c, *U = *d](x: T): pass", "if a:\n  def f(x: T): pass"),
        ("if a:\n  class A[T = int](B[T]): pass", "if a:\n  class A(B[T]): pass"),
        ('x = f"{a["b"]}{f"{c!r}"}"', "x = f\"{a['b']}{f'{c!r}'}\""),
        ('x = f"{\n  a  # why "not"\n}{"\\x41"}"', "x = f\"{a}{'A'}\""),
        ('x = f"{a = # why\n}"', 'x = f"a = \\n{a}"'),
        ("try: a\nexcept B, C: d", "try: a\nexcept (B, C): d"),
        ('x = t"a{b}"', 'x = f"a{b}"'),
        ('print "a" % b, c,', 'print("a" % b, c)'),
        ("if a: print b", "if a: print(b)"),
        ("exec code in scope", "exec(code in scope)"),
        ("x = 0755 + 10L <> ur'a'", "x = 493 + 10 != 'a'"),
    ],
)
def test_newer_and_older_syntax(dump, code, same):
    [unit] = dump(code)["units"]
    assert errors([unit]) == []
    expected = Converter(same.encode()).block(ast.parse(same).body)
    assert difference(expected, unit["tree"], with_spans=False) is None


def test_async_as_an_old_keyword_argument(dump):
    [unit] = dump("x.cuda(async=True)")["units"]
    [call] = Node(*unit["tree"]).items
    [argument] = Node(*call).items
    assert (Node(*argument).kind, Node(*argument).text) == (Kind.KEYWORD, "async")


@pytest.mark.parametrize(
    ("body", "line", "message"),
    [
        ("x = f(1,\n    y = 2", 3, "this bracket is never closed"),
        ("x = [\n        1,", 3, "this bracket is never closed"),
        ("x = f('a, 1)", 3, "this string is never closed"),
        ('x = f"{a', 3, "this string is never closed"),
        ('"""Half a docstring', 3, "this string is never closed"),
        ("x = 1)", 3, "invalid syntax"),
        ("x = 1\n    y = = 2\n    z = 3", 4, "invalid syntax"),
        ("x = f(1,\n        2 3,\n        4)", 4, "invalid syntax"),
        ("x = self.", 3, "invalid syntax"),
        ("import", 3, "invalid syntax"),
        ("x = $", 3, "this character is not valid in Python code"),
        ("for x in y\n        pass", 3, "expected `:`"),
        ("if x:", 3, "expected an indented block"),
        ("x = 1\n        y = 2", 4, "unexpected indent"),
        ("x = 1\n  y = 2", 4, "this indentation matches no outer block"),
    ],
)
def test_damage_stays_in_its_unit(dump, body, line, message):
    after = 'total = 1\n@decorated\ndef after():\n    """Text."""\n    return (1,\n2)\n'
    units = dump(f"import a\ndef damaged():\n    {body}\n{after}")["units"]
    assert errors(units) == [(line, message)]
    names = [[name_of(name)] for name in ("a", "damaged", "total", "after")]
    assert [unit["binds"] for unit in units] == names


def test_a_damaged_method_leaves_the_others(dump):
    [unit] = dump("class A:\n  def f(self:\n    pass\n  def g(self): pass\n")["units"]
    assert ["error" in member for member in unit["members"]] == [True, False]


def test_outline_leaves_out_what_is_not_a_use(dump):
    code = "def f():\n  import a\n  g(k=1)  # c\n  'd'\n  self.e[0] = self.h == 1\nif x:\n  def i(): j = 1\n"
    function, conditional = dump(code)["units"]
    low = {name: name_of(name) % 2**32 for name in ("g", "self", "e", "h")}
    assert function["mentions"] == [
        [low["g"], 0, 2],
        [low["self"], 0, 0],
        [low["e"], low["self"], 1],
        [low["h"], low["self"], 1],
    ]
    assert (function["binds"], conditional["binds"]) == ([name_of("f")], [name_of("i")])


def nested_blocks(count):
    return "".join(f"{' ' * depth}if a:\n" for depth in range(count)) + " " * count + "pass\n"


@pytest.mark.parametrize(
    "code",
    [
        pytest.param("x = " + "(" * 199 + "a," + ")" * 199, id="brackets"),
        pytest.param("[" * 150 + "a, b" + "], c" * 150, id="brackets that may be targets"),
        pytest.param(nested_blocks(99), id="blocks"),
        pytest.param("def f():\n" + "  # comment\n" * 50_000 + "  pass", id="comments"),
        pytest.param("x = [" + "a.b(1), " * 2_000 + "]", id="wide"),
    ],
)
def test_what_python_accepts_is_within_the_limits(dump, code):
    assert compare(dump, code) == []


@pytest.mark.parametrize(
    ("code", "message"),
    [
        pytest.param("x = " + "(" * 100_000 + ")" * 100_000, "brackets are nested", id="brackets"),
        pytest.param(nested_blocks(500), "blocks are nested", id="blocks"),
        pytest.param("x = a" + " + a" * 100_000, "3,000 deep", id="sum"),
        pytest.param("x = " + "-" * 100_000 + "a", "3,000 deep", id="signs"),
        pytest.param("x = a" + ".b" * 100_000, "3,000 deep", id="attributes"),
        pytest.param("x = a" + "().b" * 30_000, "3,000 deep", id="calls"),
        pytest.param("x = " + "lambda: " * 30_000 + "a", "3,000 deep", id="lambdas"),
        pytest.param("if a: pass\n" + "elif a: pass\n" * 30_000, "3,000 deep", id="elif"),
        pytest.param("x = " + 'f"{' * 10_000, "never closed", id="f-strings"),
        pytest.param('\\"a\\\n' * 200_000 + "a", "not valid in Python", id="continued strings"),
        pytest.param("x = [" + "1," * 300_000 + "]", "million tokens", id="tokens"),
    ],
)
def test_past_a_limit_only_that_unit_is_refused(dump, code, message):
    refused, after = dump(f"{code}\ndef after(): pass\n")["units"]
    assert message in refused["error"]
    assert "tree" in after
