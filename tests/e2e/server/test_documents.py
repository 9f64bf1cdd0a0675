"""The server's copy of a buffer equals the editor's, and its positions are the editor's."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.editor import TRAINING, Editor, frame

EPOCH = [("RT101", "epoch")]
WIDE = TRAINING.replace("train_step(loss, epoch)", 'label = "é😀表"; train_step(loss, epoch)')


@pytest.mark.parametrize(
    ("offered", "chosen", "character"),
    [(None, "utf-16", 37), (["utf-8", "utf-16"], "utf-8", 42), (["utf-7", "utf-32"], "utf-32", 36)],
)
def test_columns_are_in_the_agreed_units(unstarted, offered, chosen, character):
    assert unstarted.start({"general": {"positionEncodings": offered}})["positionEncoding"] == chosen
    unstarted.open("main.py", WIDE)
    assert unstarted.diagnostics("main.py")[0]["range"]["start"] == {"line": 10, "character": character}
    unstarted.replace("main.py", "epoch", "1 + epoch")
    assert unstarted.underlined("main.py") == [("RT101", "1 + epoch")]


@pytest.mark.parametrize(
    "text",
    [
        TRAINING.replace("\n", "\r\n"),
        TRAINING.replace("\n", "\r"),
        TRAINING.replace("    ", "\t"),
        TRAINING.rstrip(),
        "\ufeff" + TRAINING,
        "# coding: latin-1\n" + WIDE,
        "# \f \u2028 \x85 end no line\n" + TRAINING,
        WIDE.replace("é", "\ud83d"),
    ],
    ids=[
        "crlf",
        "cr",
        "tabs",
        "no final newline",
        "bom",
        "coding line",
        "separators",
        "half a surrogate pair",
    ],
)
def test_every_spelling_gives_the_same_finding(editor, text):
    editor.open("main.py", text)
    assert editor.underlined("main.py") == EPOCH


def test_a_byte_that_is_not_utf8_does_not_lose_the_document(editor):
    params = {"textDocument": editor.item("main.py", "# caf@\n" + TRAINING)}
    message = json.dumps({"jsonrpc": "2.0", "method": "textDocument/didOpen", "params": params})
    editor.write(frame(message.encode().replace(b"caf@", b"caf\xe9")))
    assert editor.underlined("main.py") == EPOCH


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-32"])
def test_any_edits_leave_both_copies_equal(project, encoding):
    editor = Editor(project.root)
    editor.start({"general": {"positionEncodings": [encoding]}})
    pieces = st.lists(st.sampled_from(["a", "é", "表", "😀", "\n", "\r", "\r\n"]), max_size=6).map("".join)

    # The finding is on the edited string's last line, so a wrong line or column count moves it.
    @settings(max_examples=40)
    @given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 9), pieces), max_size=12))
    def edit_a_string(edits):
        editor.open(
            "main.py", TRAINING.replace("train_step(loss, epoch)", 's = """<>"""; train_step(loss, epoch)')
        )
        for start, length, piece in edits:
            text = editor.texts[editor.uri("main.py")]
            spots = [
                i for i in range(text.index("<") + 1, text.index(">") + 1) if text[i - 1 : i + 1] != "\r\n"
            ]
            first = start % len(spots)
            ends = {"start": spots[first], "end": spots[min(first + length, len(spots) - 1)]}
            where = {side: editor.position(text, index) for side, index in ends.items()}
            editor.change("main.py", [{"range": where, "text": piece}])
        assert editor.diagnostics("main.py")[0]["range"] == editor.range_of("main.py", "epoch")

    edit_a_string()
    editor.stop()


def test_whole_texts_and_ranges_past_the_end(editor):
    editor.open("main.py", "x = 1\n")
    beyond = {"start": {"line": 10, "character": 999}, "end": {"line": 2**31 - 1, "character": 0}}
    changes = [{"text": TRAINING}, {"range": beyond, "text": "; train_step(loss, epoch * 2)"}]
    document = {"uri": editor.uri("main.py"), "version": 7}
    editor.notify("textDocument/didChange", {"textDocument": document, "contentChanges": changes})
    starts = [item["range"]["start"] for item in editor.diagnostics("main.py")]
    assert starts == [{"line": 10, "character": 21}, {"line": 10, "character": 46}]
    assert editor.published[editor.uri("main.py")]["version"] == 7


def test_a_percent_encoded_uri_names_the_file_and_comes_back_as_it_was_sent(editor, project):
    project.write({"my é#%/steps.py": TRAINING.partition("loss = ")[0]})
    uri = editor.uri("my é#%/main.py").replace("%C3%A9", "%c3%a9").replace("main", "m%61in")
    editor.open(uri, "from steps import *\nloss = " + TRAINING.partition("loss = ")[2])
    [diagnostic] = editor.diagnostics(uri)
    places = {step["location"]["uri"] for step in diagnostic["relatedInformation"]}
    assert places == {uri, editor.uri("my é#%/steps.py")}


@pytest.mark.parametrize(
    "name", ["untitled:Untitled-1", "git:/main.py?ref=1", "new/folder/main.py", "train", "a.ipynb"]
)
def test_buffers_that_are_no_python_file_on_disk(editor, name):
    editor.open(name, TRAINING)
    assert editor.underlined(name) == EPOCH
    editor.close(name)
    assert editor.diagnostics(name) == []


def test_other_languages_are_left_alone(editor):
    editor.open("notes.md", TRAINING, language="markdown")
    assert editor.take("textDocument/publishDiagnostics") == []


def test_a_project_behind_a_symbolic_link(unstarted, project):
    project.write({"real/main.py": ""})
    (project.root / "link").symlink_to("real")
    unstarted.start(rootUri=unstarted.uri("link"))
    unstarted.open("link/main.py", TRAINING)
    assert unstarted.underlined("link/main.py") == EPOCH


DEFINITION, LOOP = (part.strip() for part in TRAINING.rsplit("\n\n\n", 1))


@pytest.fixture
def notebook(editor):
    items = [
        editor.item("cell:title", "# Don't (", "markdown"),
        editor.item("cell:definition", "%matplotlib inline\n" + DEFINITION),
        editor.item("cell:query", "select (", "sql"),
        editor.item("cell:loop", LOOP),
    ]
    cells = [
        {"kind": 1 if item["languageId"] == "markdown" else 2, "document": item["uri"]} for item in items
    ]
    document = {
        "uri": editor.uri("model.ipynb"),
        "notebookType": "jupyter-notebook",
        "version": 1,
        "cells": cells,
    }
    editor.notify("notebookDocument/didOpen", {"notebookDocument": document, "cellTextDocuments": items})
    return editor


def test_a_notebook_finding_is_in_its_cell_and_its_reasons_in_theirs(notebook):
    [diagnostic] = notebook.diagnostics("cell:loop")
    assert diagnostic["range"] == notebook.range_of("cell:loop", "epoch")
    assert {step["location"]["uri"] for step in diagnostic["relatedInformation"]} == {
        "cell:loop",
        "cell:definition",
    }
    assert notebook.diagnostics("cell:title") == notebook.diagnostics("cell:query") == []
    assert "cell 4" in notebook.hover("cell:loop", "epoch")["contents"]["value"]


def test_editing_one_cell_updates_another(notebook):
    assert notebook.underlined("cell:loop") == EPOCH
    notebook.replace("cell:definition", "@tf.function\n", "")
    assert notebook.diagnostics("cell:loop") == []


@pytest.mark.parametrize("action", [0, 1], ids=["fix", "suppression"])
def test_code_actions_edit_the_cell(notebook, action):
    notebook.apply(notebook.actions("cell:loop", "epoch")[action])
    assert notebook.diagnostics("cell:loop") == []
    assert notebook.texts["cell:loop"].startswith(LOOP.removesuffix("epoch)"))


def test_cells_are_inserted_moved_changed_and_deleted(notebook):
    def splice(start, count, *uris, **rest):
        cells = [{"kind": 2, "document": uri} for uri in uris]
        notebook.change_cells(
            {"structure": {"array": {"start": start, "deleteCount": count, "cells": cells}} | rest}
        )

    splice(0, 0, "cell:new", didOpen=[notebook.item("cell:new", "")])
    assert notebook.underlined("cell:loop") == EPOCH
    splice(3, 2, "cell:loop", "cell:query")
    assert notebook.underlined("cell:loop") == EPOCH
    notebook.change_cells({"data": [{"kind": 1, "document": "cell:loop"}]})
    assert notebook.diagnostics("cell:loop") == []
    notebook.change_cells({"data": [{"kind": 2, "document": "cell:loop"}]})
    splice(4, 9)
    assert "no such cells" in notebook.take("window/logMessage")[0]["params"]["message"]
    assert notebook.underlined("cell:loop") == EPOCH
    splice(3, 1, didClose=[{"uri": "cell:loop"}])
    assert notebook.diagnostics("cell:loop") == []


def test_closing_a_notebook_clears_its_cells(notebook):
    assert notebook.underlined("cell:loop") == EPOCH
    notebook.notify("notebookDocument/didClose", {"notebookDocument": {"uri": notebook.uri("model.ipynb")}})
    assert notebook.diagnostics("cell:loop") == []


def test_a_cell_is_published_to_until_its_first_pull(unstarted):
    unstarted.start({"textDocument": {"diagnostic": {}}})
    document = {"uri": unstarted.uri("model.ipynb"), "cells": [{"kind": 2, "document": "cell:all"}]}
    items = [unstarted.item("cell:all", TRAINING)]
    unstarted.notify("notebookDocument/didOpen", {"notebookDocument": document, "cellTextDocuments": items})
    [published] = unstarted.diagnostics("cell:all")
    pulled = unstarted.request("textDocument/diagnostic", {"textDocument": {"uri": "cell:all"}})
    assert pulled["items"] == [published]
    unstarted.replace("cell:all", "50", "60")
    assert unstarted.diagnostics("cell:all") == []
