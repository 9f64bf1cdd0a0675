"""However a file was saved, it gives the clean file's finding at the right place."""

import json

import pytest

CODE = """\
import tensorflow as tf

@tf.function
def step(x, n):
    return x * n

for größe in range(50):
    label = "ü"; step(tf.ones(3), größe)
"""
LINE, COLUMN = 8, 35


def found(project, files):
    project.write(files)
    report = project.report()
    assert report["problems"] == []
    return [(f["code"], f["cell"], f["line"], f["column"], f["traces"]) for f in report["findings"]]


@pytest.mark.parametrize(
    "saved",
    [
        pytest.param(CODE.encode(), id="clean"),
        pytest.param(CODE.encode("utf-8-sig"), id="byte order mark"),
        pytest.param(CODE.replace("\n", "\r\n").encode(), id="CRLF"),
        pytest.param(CODE.replace("\n", "\r").encode(), id="CR"),
        pytest.param(CODE.replace(" ", "\u00a0").encode(), id="no-break spaces"),
        pytest.param(CODE.rstrip().encode(), id="no final newline"),
        pytest.param(CODE.replace("\n\n", "\n\f\n").encode(), id="form feeds"),
        pytest.param(CODE.replace("def step", "def ｓtep").encode(), id="a full-width letter"),
        pytest.param(("# coding: latin-1\n" + CODE.replace("\n\n", "\n", 1)).encode("latin-1"), id="latin-1"),
        pytest.param(
            (
                "# coding: shift_jis\n"
                + CODE.replace("\n\n", "\n", 1).replace("ü", "表").replace("öß", "番号")
            ).encode("shift_jis"),
            id="Shift JIS",
        ),
    ],
)
def test_python_files(project, saved):
    assert found(project, {"träin.py": saved}) == [("RT101", None, LINE, COLUMN, 50)]


def test_a_tab_is_one_column(project):
    assert found(project, {"a.py": CODE.replace("    ", "\t").encode()}) == [
        ("RT101", None, LINE, COLUMN - 3, 50)
    ]


def test_a_notebook_with_magics_and_a_broken_cell(project):
    definition, loop = CODE.split("\n\nfor")
    sources = [
        "!pip install 'tensorflow\nprint((",
        definition,
        "%%time\nfor" + loop.replace('label = "ü";', "%time       "),
    ]
    cells = [
        {"cell_type": "code", "source": source, "outputs": [float("nan"), "\ud800"]} for source in sources
    ]
    saved = json.dumps({"cells": [{"cell_type": "markdown", "source": "Text"}, *cells]})
    project.write({"a.ipynb": saved.encode()})
    [finding] = project.report()["findings"]
    assert (finding["code"], finding["cell"], finding["line"], finding["column"]) == ("RT101", 4, 3, COLUMN)


def test_files_that_cannot_be_read_do_not_stop_the_others(project):
    broken = CODE.replace("return x * n", "return x * * n").encode()
    project.write(
        {"a.py": CODE.encode(), "binary.py": b"\0\1", "broken.py": broken, "old.py": CODE.encode("cp1252")}
    )
    report = project.report()
    assert [finding["path"] for finding in report["findings"] if finding["path"] != "broken.py"] == ["a.py"]
    problems = [(problem["path"], problem["line"]) for problem in report["problems"]]
    assert problems == [("binary.py", 1), ("broken.py", 5), ("old.py", 7)]
