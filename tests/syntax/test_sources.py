"""Files and notebooks as people save them: the text that we read, its positions, and edits to it."""

import json
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import tool
from syntax.compare import differences, parse


def text_of(result):
    assert result["error"] == ""
    return result["text"].encode("latin-1").decode()


def code_of(result):
    """Without the blanks that stand in for IPython's syntax."""
    return [line.replace("\v", "").rstrip() for line in text_of(result).split("\n") if line.strip()]


def notebook(*sources, metadata=None, outputs=(), indent=1):
    cells = [{"cell_type": "markdown", "source": ["# (Title\n"]}]
    cells += [{"cell_type": "code", "outputs": list(outputs), "source": source} for source in sources]
    return json.dumps({"cells": cells, "metadata": metadata or {}, "nbformat": 4}, indent=indent)


def version_3(*sources):
    cells = [{"cell_type": "code", "input": source, "language": "python"} for source in sources]
    return json.dumps({"nbformat": 3, "worksheets": [{"cells": cells}]}, indent=1)


@pytest.fixture
def edit(tmp_path):
    def run(saved, *replacements, name="a.py"):
        (tmp_path / name).write_bytes(saved)
        done = subprocess.run([tool("edit_source"), tmp_path / name, *replacements], capture_output=True)
        return done.stdout if done.returncode == 0 else done.stderr.decode()

    return run


ENCODINGS = [
    ("utf-8-sig", "# no declaration", "é表"),
    ("utf-8", "# -*- coding: UTF_8 -*-", "é表"),
    ("utf-8", "# coding: utf-8-unix", "é表"),
    ("latin-1", "#!/usr/bin/env python\n# vim: set fileencoding=latin-1 :", "é"),
    ("iso8859-15", "# coding=iso8859_15", "€"),
    ("cp1252", "\n# coding: cp1252", "€"),
    ("cp1251", "# coding: windows-1251", "ж"),
    ("koi8-r", "# coding: koi8_r", "ж"),
    ("gbk", "# coding: gbk", "表"),
    ("big5", "# coding: big5", "功"),
    ("shift_jis", "# coding: Shift_JIS", "表"),
    ("euc-kr", "# coding: euc_kr", "한"),
    ("iso2022-jp", "# coding: iso-2022-jp", "表"),
    ("mac-roman", "# coding: mac_roman", "é"),
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("encoding", "header", "letters"), ENCODINGS)
def test_encodings_are_read_and_kept(dump, edit, encoding, header, letters, line_end):
    def save(text):
        return text.replace("\n", line_end).encode(encoding)

    code = f"{header}\nx = f('{letters}', ~old, '\\n')\n\f\nlast"
    assert differences(dump(save(code)), *parse(save(code))) == []
    new = f"g(\n'{letters}')"
    assert edit(save(code), "old", new, "last", "end") == save(
        code.replace("old", new).replace("last", "end")
    )


def test_an_edit_keeps_mixed_line_ends(edit):
    assert edit(b"a\r\nb\nc\rd", "a", "1\n2", "d", "3\n4") == b"1\r\n2\r\nb\nc\r3\r4"


def test_an_edit_that_the_encoding_cannot_hold_is_refused(edit):
    assert (
        edit(b"# coding: latin-1\nx = 1\n", "x", "表") == "the fix cannot be written in the file's encoding"
    )


@pytest.mark.parametrize(
    ("saved", "line", "message"),
    [
        (b"a = 1\r\nb = '\xe9'\n", 2, "byte 0xe9 is not valid UTF-8"),
        (b"a = 1\n# coding: latin-1\n'\xe9'\n", 3, "byte 0xe9 is not valid UTF-8"),
        (b"'\xed\xa0\x80'", 1, "byte 0xed is not valid UTF-8"),
        (b"\n# coding: klingon\n", 2, "unknown encoding `klingon`"),
        (b"# coding: ascii\n\n'\xe9'", 3, "not valid in the declared encoding `ascii`"),
        (b"\x7fELF\x02\x00\x00", 1, "the file is binary"),
        ("a = 1".encode("utf-16"), 0, "saved as UTF-16"),
        pytest.param(b"#" * (32 * 2**20 + 1), 0, "larger than the limit of 32 MiB", id="too large"),
    ],
)
def test_unreadable_files_say_why(dump, saved, line, message):
    result = dump(saved)
    assert message in result["error"]
    assert (result["error_line"], result["text"]) == (line, "")


CELL = 'x = "é😀\\t"\nif x:\n\ty = 1'


@pytest.mark.parametrize(
    "saved",
    [
        notebook(CELL),
        notebook(CELL.splitlines(keepends=True), [], ""),
        notebook(CELL.replace("\n", "\r\n"), indent=None),
        "\ufeff" + notebook(CELL).replace("\n", "\r\n"),
        json.dumps(json.loads(notebook(CELL)), ensure_ascii=False),
        notebook(CELL, outputs=[{"data": [float("nan"), float("-inf"), "\ud800", 'a\\"]\\']}]),
        notebook(CELL, metadata={"language_info": {"name": "Python"}, "kernelspec": {"language": "R"}}),
        version_3(CELL.split("\n")),
        version_3(CELL.splitlines(keepends=True)),
    ],
    ids=range(9),
)
def test_notebook_layouts_give_the_same_text(dump, saved):
    assert text_of(dump(saved, "a.IPYNB")) == CELL + "\n"


def test_large_outputs_are_no_obstacle(dump):
    saved = notebook("x = 1", outputs=[{"data": {"image/png": "@"}}]).replace("@", "A" * 100_000_000)
    assert text_of(dump(saved, "a.ipynb")) == "x = 1\n"


def test_too_much_code_is_refused(dump):
    saved = notebook("@").replace("@", "#" * 33 * 2**20)
    assert dump(saved, "a.ipynb")["error"] == "the notebook's code is larger than the limit of 32 MiB"


@pytest.mark.parametrize(
    "metadata", [{"kernelspec": {"language": "R"}}, {"language_info": {"name": "julia"}}]
)
def test_other_kernels_have_no_code(dump, metadata):
    assert text_of(dump(notebook("x <- 1", metadata=metadata), "a.ipynb")) == ""


@pytest.mark.parametrize(
    ("saved", "line", "message"),
    [
        ('{\n"cells": [\n<<<<<<< HEAD\n]}', 3, "not valid JSON"),
        ('{"cells": [\n{"source": "cut', 2, "not valid JSON"),
        ('{"cells": []} {}', 1, "not valid JSON"),
        ("[" * 100_000, 1, "not valid JSON"),
        ('{"name": 1}', 0, "not a notebook"),
    ],
    ids=range(5),
)
def test_damaged_notebooks_say_why(dump, saved, line, message):
    result = dump(saved, "a.ipynb")
    assert message in result["error"]
    assert result["error_line"] == line


@pytest.mark.parametrize(
    ("cell", "code"),
    [
        ("%matplotlib inline\n!echo 'é \\\n  more (\nf?\n??g\npip install -q x\nx = 1", [*"00000", "x = 1"]),
        ("if a:\n  !ls\n  files = !ls\nb = %env X", ["if a:", "  0", "  files = __", "b = __"]),
        ("for i in a:\n  %time f(i)\n  x = %time g()", ["for i in a:", "  f(i)", "  x = g()"]),
        ("%timeit -n 10 -r3 -o f(x)\n%time for i in a: f(i)\nb", ["f(x)", "for i in a: f(i)", "b"]),
        ("\n#@title A\n%%time\n%%capture out\nf(x)", ["#@title A", "f(x)"]),
        ("%%bash\nfor f in *; do echo '$f; done", []),
        ("  a = 1\n  b = 2", ["  a = 1", "  b = 2"]),
        (">>> for i in a:\n...   f(i)\n1 2 3", ["    for i in a:", "      f(i)"]),
        ("x = (a\n% b\n!= c)\ns = '''\n!ls\n'''\ny = a \\\n% b\nls = cd\nrun (1)\nenv if a else b", None),
    ],
)
def test_ipython_syntax_becomes_python(dump, cell, code):
    result = dump(notebook(cell), "a.ipynb")
    assert code_of(result) == (cell.split("\n") if code is None else code)
    assert len(result["text"]) == len(cell.encode()) + 1
    assert [unit["error"] for unit in result["units"] if "error" in unit] == []


def test_damage_stays_in_its_cell_and_is_placed_there(dump):
    saved = notebook(["a = 1\n", "é = '''x\n"], ["  b = 1\n"], ["c = '''y'''\n", "%time 表 = (1,"])
    units = dump(saved, "a.ipynb")["units"]
    lines = [
        next(n for n, line in enumerate(saved.split("\n"), 1) if text in line) for text in ("'x", "%time")
    ]
    assert [unit.get("place") for unit in units] == [
        None,
        [2, 2, 5, lines[0]],
        None,
        None,
        [4, 2, 11, lines[1]],
    ]


LINES = st.text(st.sampled_from('ab é😀"\\\t\n'), max_size=8)


@given(before=LINES, old=LINES, new=LINES, after=LINES, as_list=st.booleans())
def test_a_notebook_edit_changes_only_its_cell(edit, before, old, new, after, as_list):
    def save(middle):
        cell = f"{before}<{middle}>{after}"
        return notebook("x = 1", cell.splitlines(keepends=True) if as_list else cell, outputs=[1.50])

    edited = edit(save(old).encode(), f"<{old}>", f"<{new}>", name="a.ipynb")
    assert edited.decode() == save(new) or (not new.isascii() and json.loads(edited) == json.loads(save(new)))


def test_a_version_3_edit(edit):
    edited = edit(version_3(["a = 1", "b = 2"]).encode(), "1", "(\n1)", "b", "c", name="a.ipynb")
    assert edited.decode() == version_3(["a = (\n1)", "c = 2"])


def test_an_edit_across_cells_is_refused(edit):
    assert "does not fit" in edit(notebook("a", "b").encode(), "a\nb", "c", name="a.ipynb")
